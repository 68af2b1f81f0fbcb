import { asRefusal, Refusal, stopIfCancelled } from "../refusal";
import { type Schema, violations } from "./schema";

export interface Tool {
  name: string;
  description: string;
  inputSchema: Schema;
  annotations: { readOnlyHint: boolean; untrustedContentHint?: boolean };
  execute(input: unknown, options?: { signal?: AbortSignal }): Promise<unknown>;
}

declare global {
  interface Document {
    /** Absent in a browser without WebMCP, where the app works as usual for a person. */
    modelContext?: { registerTool(tool: Tool, options: { signal: AbortSignal }): Promise<void> };
  }
}

interface Definition<Input> extends Omit<Tool, "inputSchema" | "execute"> {
  parameters: Record<string, Schema>;
  optional?: string[];
  run(input: Input, signal?: AbortSignal): Promise<unknown>;
}

/** What stands between the browser and every tool. */
export const adapter = {
  checkInput(schema: Schema, input: unknown) {
    const problems = violations(schema, input, "input");
    if (problems.length > 0) throw new Refusal("INVALID_INPUT", problems.join(" "));
  },

  /** A refusal is returned, because an agent sees a throw only as "UnknownError". */
  answerRefusal({ code, message }: Refusal): unknown {
    return { error: { code, message } };
  },

  register(tools: Tool[], signal: AbortSignal) {
    for (const tool of tools) {
      document.modelContext?.registerTool(tool, { signal }).catch((error: unknown) => {
        // A registration that we abort before it completes rejects too.
        if (!signal.aborted) console.error(`${tool.name} was not registered`, error);
      });
    }
  },

  /** Aborting removes the tools. It does not stop a call that is under way. */
  unregister(registration: AbortController) {
    registration.abort();
  },
};

export function defineTool<Input>({ parameters, optional = [], run, ...tool }: Definition<Input>): Tool {
  const inputSchema: Schema = {
    type: "object",
    properties: parameters,
    required: Object.keys(parameters).filter((name) => !optional.includes(name)),
    additionalProperties: false,
  };
  return {
    ...tool,
    inputSchema,
    async execute(input, options) {
      try {
        stopIfCancelled(options?.signal);
        adapter.checkInput(inputSchema, input);
        return await run(input as Input, options?.signal);
      } catch (error) {
        return adapter.answerRefusal(asRefusal(error));
      }
    },
  };
}

/** Offers the tools until the returned function is called. */
export function registerTools(tools: Tool[]): () => void {
  const registration = new AbortController();
  adapter.register(tools, registration.signal);
  return () => adapter.unregister(registration);
}
