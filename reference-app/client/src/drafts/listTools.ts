import { Refusal, stopIfCancelled } from "../refusal";
import { navigate, route } from "../router";
import { request } from "../session";
import { defineTool, type Tool } from "../webmcp/register";
import type { Coordinator } from "./coordinator";
import type { Page } from "./model";
import { identifier } from "./tools";

/** An agent's context is dearer than a person's screen, so it gets shorter pages. */
const pageSize = 5;

/** A way into the editor for clients that can only call tools. */
export function listTools({ domain, api }: Coordinator, writable: boolean): Tool[] {
  const { noun, idParameter, path } = domain;

  const list = defineTool<{ before?: string }>({
    name: `list_${noun}_requests`,
    description: `Lists the newest ${pageSize} ${noun} requests that the person may read.`,
    annotations: { readOnlyHint: true, untrustedContentHint: true },
    parameters: {
      before: { ...identifier, description: "To see older requests, the last id of the previous answer." },
    },
    optional: ["before"],
    async run({ before }, signal) {
      const { records } = await request<Page>("GET", api.pageUrl(before), undefined, signal);
      return {
        requests: records.slice(0, pageSize).map(({ id, revision, status, fields }) => ({
          [idParameter]: id,
          title: domain.title(fields),
          revision,
          status,
        })),
        hasMore: records.length > pageSize,
      };
    },
  });

  const open = defineTool<Record<string, string>>({
    name: `open_${noun}_draft`,
    description: `Opens an existing ${noun} draft in the editor, which has the tools that work on it.`,
    annotations: { readOnlyHint: true },
    parameters: { [idParameter]: { ...identifier, description: `An id from list_${noun}_requests.` } },
    async run(input, signal) {
      const startedAt = route.get();
      const { id, revision, status } = await api.get(String(input[idParameter]), signal);
      stopIfCancelled(signal);
      if (route.get() !== startedAt) throw new Refusal("CONTEXT_MISMATCH", "The person left the list during the call.");
      if (status !== "draft") throw new Refusal("NOT_EDITABLE", "This request has been submitted.");
      navigate(`${path}/${id}`);
      return { [idParameter]: id, revision };
    },
  });

  const create = defineTool({
    name: `create_${noun}_draft`,
    description: `Creates a new ${noun} draft and opens it in the editor. Every call creates another draft.`,
    annotations: { readOnlyHint: false },
    parameters: {},
    async run(_, signal) {
      const startedAt = route.get();
      const { id, revision } = await api.create(signal);
      const opened = route.get() === startedAt;
      if (opened) navigate(`${path}/${id}`);
      return { [idParameter]: id, revision, opened };
    },
  });

  return writable ? [list, open, create] : [list, open];
}
