export type RefusalCode =
  | "USER_EDIT_IN_PROGRESS"
  | "COMMAND_IN_PROGRESS"
  | "OUTCOME_UNKNOWN"
  | "CONTEXT_MISMATCH"
  | "REVISION_CONFLICT"
  | "NOT_EDITABLE"
  | "POLICY_CHANGED"
  | "INVALID_INPUT"
  | "FORBIDDEN"
  | "NOT_FOUND"
  | "CANCELLED"
  | "UNAVAILABLE";

/** A reason not to go on. It is thrown inside the app, returned to an agent and shown to a person. */
export class Refusal extends Error {
  constructor(
    readonly code: RefusalCode,
    message: string,
  ) {
    super(message);
  }
}

export function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  console.error(error);
  return new Refusal("UNAVAILABLE", "Something went wrong in the page.");
}

export function stopIfCancelled(signal?: AbortSignal) {
  if (signal?.aborted) throw new Refusal("CANCELLED", "The call was cancelled.");
}
