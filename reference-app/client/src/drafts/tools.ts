import { defineTool, type Tool } from "../webmcp/register";
import type { Schema } from "../webmcp/schema";
import type { Coordinator } from "./coordinator";
import type { Command } from "./model";

type Input = Command & Record<string, unknown>;

export const identifier = { type: "string", minLength: 1, maxLength: 64, pattern: "^[A-Za-z0-9_-]+$" } as const;

/** The editor's tools. They only name their arguments: the coordinator does the work. None of them submits. */
export function editorTools(coordinator: Coordinator, writable: boolean): Tool[] {
  const { noun, idParameter, fields, hasRecheckTool } = coordinator.domain;
  const idOf = (input: Input) => String(input[idParameter]);
  const draft: Record<string, Schema> = {
    [idParameter]: {
      ...identifier,
      description: `Id of the ${noun} draft open in the editor: the last part of its URL.`,
    },
  };
  const expectedRevision: Schema = {
    type: "integer",
    minimum: 1,
    description: `The revision last returned by get_${noun}_draft or update_${noun}_draft.`,
  };

  const get = defineTool<Input>({
    name: `get_${noun}_draft`,
    description: `Reads the open ${noun} draft: its saved fields, revision and status, and whether the form has unsaved changes.`,
    annotations: { readOnlyHint: true, untrustedContentHint: true },
    parameters: draft,
    run: async (input, signal) => ({ [idParameter]: idOf(input), ...(await coordinator.read(idOf(input), signal)) }),
  });

  const update = defineTool<Input>({
    name: `update_${noun}_draft`,
    description: `Saves changes to the open ${noun} draft and returns its new revision. Refused while the form has unsaved changes. Repeating a call with the same commandId changes nothing more. Does not submit.`,
    annotations: { readOnlyHint: false },
    parameters: {
      ...draft,
      expectedRevision,
      commandId: {
        ...identifier,
        description: "A new unique id for this change, such as a UUID. Reuse it only to retry.",
      },
      patch: {
        type: "object",
        description: "The fields to change. The others keep their values.",
        properties: Object.fromEntries(fields.map(({ name, schema }) => [name, schema])),
        minProperties: 1,
        additionalProperties: false,
      },
    },
    run(input, signal) {
      const { commandId, expectedRevision, patch } = input;
      return coordinator.update(idOf(input), { commandId, expectedRevision, patch }, signal);
    },
  });

  const validate = defineTool<Input>({
    name: `validate_${noun}_draft`,
    description: `Returns the field issues and policy findings of one saved revision of the open ${noun} draft. A review requirement does not block submission.`,
    annotations: { readOnlyHint: true },
    parameters: { ...draft, expectedRevision },
    run: (input, signal) => coordinator.validate(idOf(input), input.expectedRevision, signal),
  });

  const prepare = defineTool<Input>({
    name: `prepare_${noun}_review`,
    description: `Validates the saved ${noun} draft and shows the review beside the form. Stores nothing and does not submit: the person does that on the review screen.`,
    annotations: { readOnlyHint: true },
    parameters: { ...draft, expectedRevision },
    run: (input, signal) => coordinator.prepare(idOf(input), input.expectedRevision, signal),
  });

  const recheck = defineTool<Input>({
    name: `recheck_${noun}_update`,
    description: `Finds out whether an update that ended in OUTCOME_UNKNOWN was applied to the open ${noun} draft. Reads the update's receipt and never writes.`,
    annotations: { readOnlyHint: true },
    parameters: { ...draft, commandId: { ...identifier, description: "The commandId of that update." } },
    run: (input, signal) => coordinator.recheck(idOf(input), input.commandId, signal),
  });

  if (!writable) return [get, validate, prepare];
  return [get, update, validate, prepare, ...(hasRecheckTool ? [recheck] : [])];
}
