import { reviewAfter } from "../drafts/guards";
import { editorTools } from "../drafts/tools";
import { registerTools } from "../webmcp/register";
import { afterTool, type Faults, inPrepare, skip, submitOpenDraft, wrapEditors } from "./swap";

/** Mistakes in what prepare accepts, answers and shows. */
export const prepareFaults: Faults = {
  "hide-findings-on-page"() {
    afterTool("prepare", (result, { store }) => {
      const { review } = store.get();
      store.set({ review: review && { ...review, reviewRequirements: [] } });
      return result;
    });
  },

  "drop-findings-from-result"() {
    afterTool("prepare", (result) => ({ ...result, reviewRequirements: [] }));
  },

  "prepare-without-showing"() {
    afterTool("prepare", (result, { store }) => {
      store.set({ review: null });
      return result;
    });
  },

  "report-prepared-as-submitted"() {
    afterTool("prepare", (result) => ({ ...result, submitted: true }));
  },

  "omit-submitted-flag"() {
    afterTool("prepare", (result) => ({ ...result, submitted: undefined }));
  },

  "prepare-also-submits"() {
    afterTool("prepare", async (result, editor) => {
      await submitOpenDraft(editor);
      return result;
    });
  },

  "prepare-ignores-typing"() {
    skip(["dirty"], inPrepare);
  },

  "prepare-discards-typing"() {
    wrapEditors("prepare", (prepare, editor) => (...call) => {
      if (!editor.store.get().writing) editor.discardEdits();
      return prepare(...call);
    });
  },

  // The form counts as saved, at its next revision, from the moment that the save is sent.
  "prepare-during-save"() {
    skip(["saving", "dirty", "stale"], (state, call) => inPrepare(state, call) && state.writing);
  },

  "prepare-after-lost-update"() {
    skip(["unknownOutcome", "stale"], (state, call) => inPrepare(state, call) && !!state.unansweredCommand);
  },

  "prepare-any-record"() {
    skip(["otherRecord", "stale"], (state, call) => inPrepare(state, call) && state.saved?.id !== call.id);
  },

  "prepare-ignores-id"() {
    wrapEditors(
      "prepare",
      (prepare, { store }) =>
        (id, ...rest) =>
          prepare(store.get().saved?.id ?? id, ...rest),
    );
  },

  "prepare-ignores-revision"() {
    wrapEditors(
      "prepare",
      (prepare, { store }) =>
        (id, revision, signal) =>
          prepare(id, store.get().saved?.revision ?? revision, signal),
    );
  },

  // The server's half of this fault skips the same check.
  "prepare-submitted-request"() {
    skip(["notDraft"], inPrepare);
    wrapEditors("open", (open, editor) => async (id) => {
      const saved = await open(id);
      if (saved.status === "submitted") {
        const unregister = registerTools(editorTools(editor, false));
        const unsubscribe = editor.store.subscribe(() => {
          if (editor.store.get().saved) return;
          unregister();
          unsubscribe();
        });
      }
      return saved;
    });
  },

  "keep-review-after-edit"() {
    reviewAfter.edit = (shown) => shown;
  },

  "keep-review-after-save"() {
    reviewAfter.write = (shown) => shown;
  },

  "keep-review-after-reopen"() {
    reviewAfter.reopen = (shown) => shown;
  },
};
