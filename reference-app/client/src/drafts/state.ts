import type { Fields, PreparedReview, Saved } from "./model";

export interface EditorState {
  /** Moves on whenever a draft is opened or closed, even the same draft again. */
  generation: number;
  /** Moves on whenever a prepare or a write starts. Only the latest may show a review. */
  operation: number;
  saved: Saved | null;
  /** What the person has typed, laid over the saved fields. No answer from the server overwrites it. */
  edits: Record<string, string>;
  writing: boolean;
  /** The command that was sent and never answered. */
  unansweredCommand: string | null;
  review: PreparedReview | null;
  notice: string | null;
}

export const noDraft = { saved: null, edits: {}, writing: false, unansweredCommand: null, notice: null };

/** The edits that differ from what is saved, typed as the server wants them. */
export function unsavedChanges({ saved, edits }: Pick<EditorState, "saved" | "edits">): Fields {
  const changes: Fields = {};
  for (const [name, text] of Object.entries(edits)) {
    const stored = saved?.fields[name];
    const value = typeof stored === "number" ? Number(text) : text;
    if (value !== stored) changes[name] = value;
  }
  return changes;
}

export const isDirty = (state: EditorState) => Object.keys(unsavedChanges(state)).length > 0;

/** Forgets the edits that say the same as the saved fields, so they cannot mask a later update. */
export function remainingEdits(state: Pick<EditorState, "saved" | "edits">): EditorState["edits"] {
  const changes = unsavedChanges(state);
  return Object.fromEntries(Object.entries(state.edits).filter(([name]) => name in changes));
}
