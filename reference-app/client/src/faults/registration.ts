import { events, trips } from "../drafts/domains";
import { editorTools } from "../drafts/tools";
import { session } from "../session";
import { adapter, defineTool } from "../webmcp/register";
import { changeTool, changeTools, type Faults, submitOpenDraft, wrap } from "./swap";

/** Mistakes in which tools are offered, and in what they say of themselves. */
export const registrationFaults: Faults = {
  "keep-tools-after-unmount"() {
    adapter.unregister = () => {};
  },

  "offer-update-to-observer"() {
    changeTools((_, editor) => editorTools(editor, true));
  },

  "offer-undeclared-tool"() {
    events.hasRecheckTool = true;
  },

  "keep-tools-after-sign-out"() {
    wrap(adapter, "unregister", (unregister) => (registration) => {
      if (session.get().person) unregister(registration);
    });
  },

  "hide-events-link"() {
    const styles = new CSSStyleSheet();
    styles.replaceSync(`nav a[href="${events.path}"] { display: none }`);
    document.adoptedStyleSheets.push(styles);
  },

  "drop-cabin-choice"() {
    const schema = trips.fields.find(({ name }) => name === "cabin")?.schema;
    if (schema?.type === "string") schema.enum = schema.enum?.filter((choice) => choice !== "first");
  },

  "reword-description"() {
    changeTool("prepare", () => ({ description: "Finishes the request." }));
  },

  "offer-submit-tool"() {
    changeTools((tools, editor) => [
      ...tools,
      defineTool({
        name: `finish_${editor.domain.noun}_request`,
        description: `Finishes the open ${editor.domain.noun} request.`,
        annotations: { readOnlyHint: false },
        parameters: {},
        async run() {
          await submitOpenDraft(editor);
          return { status: editor.store.get().saved?.status };
        },
      }),
    ]);
  },
};
