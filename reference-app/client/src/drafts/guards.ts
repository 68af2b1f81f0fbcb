import { Refusal, type RefusalCode } from "../refusal";
import { canWrite, session } from "../session";
import type { PreparedReview } from "./model";
import { type EditorState, isDirty } from "./state";

/** What a call asked for, and the moment at which it began. */
export interface Call {
  id: string;
  expectedRevision?: number;
  commandId?: string;
  signIn: number;
  generation: number;
  operation: number;
}

/** Throws a Refusal unless the call may go on. */
export type Guard = (state: EditorState, call: Call) => void;

function refuseIf(code: RefusalCode, message: string, applies: (state: EditorState, call: Call) => boolean): Guard {
  return (state, call) => {
    if (applies(state, call)) throw new Refusal(code, message);
  };
}

const otherRecord = refuseIf(
  "CONTEXT_MISMATCH",
  "That draft is not the one open in the editor.",
  ({ saved }, { id }) => saved?.id !== id,
);

const unknownOutcome = refuseIf(
  "OUTCOME_UNKNOWN",
  "An earlier update was never answered. Check the last update first.",
  // Sending the same command again is safe: the server applies it at most once.
  ({ unansweredCommand }, { commandId }) => unansweredCommand !== null && unansweredCommand !== commandId,
);

const dirty = refuseIf("USER_EDIT_IN_PROGRESS", "The form has unsaved changes. Save or discard them first.", isDirty);

const stale: Guard = ({ saved }, { expectedRevision }) => {
  if (saved && saved.revision !== expectedRevision) {
    throw new Refusal("REVISION_CONFLICT", `The draft is at revision ${saved.revision}, not ${expectedRevision}.`);
  }
};

/** Checked before a request is sent. */
export const before = {
  otherRecord,
  readOnly: refuseIf("FORBIDDEN", "Only a traveler can change requests.", () => !canWrite(session.get().person)),
  notDraft: refuseIf("NOT_EDITABLE", "This request has been submitted.", ({ saved }) => saved?.status !== "draft"),
  saving: refuseIf("COMMAND_IN_PROGRESS", "A save is in progress. Try again when it ends.", ({ writing }) => writing),
  unknownOutcome,
  dirty,
  stale,
};

/** Checked after every await, since anything may have happened in the meantime. */
export const after = {
  signInChanged: refuseIf(
    "CONTEXT_MISMATCH",
    "The person signed out during the call.",
    (_, { signIn }) => signIn !== session.get().generation,
  ),
  // A matching id is not enough: a person can leave a draft and open it again.
  editorChanged: refuseIf(
    "CONTEXT_MISMATCH",
    "The person left the editor during the call.",
    (state, call) => state.generation !== call.generation,
  ),
  superseded: refuseIf(
    "COMMAND_IN_PROGRESS",
    "Another command started during the call.",
    (state, call) => state.operation !== call.operation,
  ),
  otherRecord,
  unknownOutcome,
  dirty,
  stale,
};

export type GuardsBefore = readonly (keyof typeof before)[];
export type GuardsAfter = readonly (keyof typeof after)[];

const clear = (_shown: PreparedReview | null): PreparedReview | null => null;

/** A review describes one saved revision in one visit to the editor. Each of these ends it. */
export const reviewAfter = { edit: clear, write: clear, reopen: clear };
