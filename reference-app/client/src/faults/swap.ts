import type { Coordinator } from "../drafts/coordinator";
import { after, before, type Call, type Guard } from "../drafts/guards";
import type { EditorState } from "../drafts/state";
import { coordinators } from "../views/App";
import { adapter, type Tool } from "../webmcp/register";

/** Each entry seeds one fault. The build lists the quoted keys in static/faults.json. */
export type Faults = Record<string, () => void>;

type Condition = (state: EditorState, call: Call) => boolean;

export const inPrepare: Condition = (_, call) => call.expectedRevision !== undefined;
export const inUpdate: Condition = (_, call) => call.commandId !== undefined;

/** Lets calls past the named guards, before a request and after it, when the condition holds. */
export function skip(names: (keyof typeof before | keyof typeof after)[], when: Condition) {
  for (const guards of [before, after]) skipIn<string>(guards, names, when);
}

/** Does so on one side of the request only. */
export function skipIn<Name extends string>(guards: Record<Name, Guard>, names: NoInfer<Name>[], when: Condition) {
  for (const name of names.filter((name) => name in guards)) {
    const guard = guards[name];
    guards[name] = (state, call) => (when(state, call) ? undefined : guard(state, call));
  }
}

/** Replaces a method with one that is made from the correct one. */
export function wrap<Owner, Name extends keyof Owner>(
  owner: Owner,
  name: Name,
  faulty: (correct: Owner[Name]) => Owner[Name],
) {
  owner[name] = faulty((owner[name] as CallableFunction).bind(owner) as Owner[Name]);
}

/** Wraps a method of each domain's coordinator. */
export function wrapEditors<Name extends keyof Coordinator>(
  name: Name,
  faulty: (correct: Coordinator[Name], editor: Coordinator) => Coordinator[Name],
) {
  for (const editor of coordinators) wrap(editor, name, (correct) => faulty(correct, editor));
}

/** Changes the tools that an editor registers. */
export function changeTools(change: (tools: Tool[], editor: Coordinator) => Tool[]) {
  wrap(adapter, "register", (register) => (tools, signal) => {
    const editor = coordinators.find(({ store }) => store.get().saved);
    register(editor ? change(tools, editor) : tools, signal);
  });
}

/** Changes the editor's tool whose name starts with the verb. */
export function changeTool(verb: string, change: (tool: Tool, editor: Coordinator) => Partial<Tool>) {
  changeTools((tools, editor) =>
    tools.map((tool) => (tool.name.startsWith(`${verb}_`) ? { ...tool, ...change(tool, editor) } : tool)),
  );
}

/** Runs after each accepted call of a tool, and gives the result that the agent gets. */
export function afterTool(verb: string, then: (result: object, editor: Coordinator) => unknown) {
  changeTool(verb, ({ execute }, editor) => ({
    async execute(input, options) {
      const result = (await execute(input, options)) as object;
      return "error" in result ? result : then(result, editor);
    },
  }));
}

/** Submits the open draft as the review screen would, if it can be submitted. */
export async function submitOpenDraft(editor: Coordinator) {
  const { saved } = editor.store.get();
  if (saved && (await editor.prepare(saved.id, saved.revision)).canSubmit) await editor.submit(saved.id);
}
