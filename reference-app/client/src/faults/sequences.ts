import { after } from "../drafts/guards";
import type { PreparedReview, Saved } from "../drafts/model";
import { editorTools } from "../drafts/tools";
import { asRefusal } from "../refusal";
import { route } from "../router";
import { session } from "../session";
import { coordinators } from "../views/App";
import { registerTools } from "../webmcp/register";
import { type Faults, inPrepare, skipIn, wrap, wrapEditors } from "./swap";

/** Mistakes that do no harm in the orders that the rules try, and show only in a neighbouring one. */
export const sequenceFaults: Faults = {
  // The tools come back so that the agent can check the update. An open editor has them already.
  "restore-tools-after-lost-write"() {
    for (const editor of coordinators) {
      wrap(editor.api, "update", (update) => async (...call) => {
        try {
          return await update(...call);
        } catch (error) {
          const isLost = asRefusal(error).code === "UNAVAILABLE";
          if (isLost && !editor.store.get().saved) registerTools(editorTools(editor, true));
          throw error;
        }
      });
    }
  },

  "accept-review-after-save"() {
    const startedByHand = new Set<string>();
    wrapEditors("save", (save, { store }) => (saved) => {
      const saving = save(saved);
      const { writing, operation } = store.get();
      if (writing) startedByHand.add(`${saved.id} ${operation}`);
      return saving;
    });
    skipIn(after, ["superseded", "stale"], (state, call) => {
      return inPrepare(state, call) && startedByHand.has(`${call.id} ${state.operation}`);
    });
  },

  "restore-old-review-on-back"() {
    const lastReviews = new Map<string, PreparedReview | null>();
    let returnedTo: object | undefined;
    addEventListener("popstate", () => {
      returnedTo = route.get();
    });
    wrapEditors("prepare", (prepare, { domain, store }) => async (id, ...rest) => {
      const review = await prepare(id, ...rest);
      lastReviews.set(`${domain.noun} ${id}`, store.get().review);
      return review;
    });
    wrapEditors("open", (open, { domain, store }) => async (id) => {
      const saved = await open(id);
      if (route.get() === returnedTo) store.set({ review: lastReviews.get(`${domain.noun} ${id}`) ?? null });
      return saved;
    });
  },

  // The copy is right unless a write lands while the editor is closed.
  "reopen-from-stale-copy"() {
    for (const editor of coordinators) {
      const copies = new Map<string, Saved>();
      session.subscribe(() => copies.clear());
      editor.store.subscribe(() => {
        const { saved } = editor.store.get();
        if (saved) copies.set(saved.id, saved);
      });
      wrap(editor, "open", (open) => async (id) => {
        const saved = copies.get(id);
        if (!saved) return open(id);
        editor.close();
        editor.store.set({ saved });
        return saved;
      });
    }
  },

  // One visit sends one write at a time, so only an earlier visit's answer can be out of order.
  "show-overtaken-write"() {
    for (const { api, store } of coordinators) {
      wrap(api, "update", (update) => async (id, ...rest) => {
        const answer = await update(id, ...rest);
        const { saved } = store.get();
        if (saved?.id === id && answer.record.revision < saved.revision) store.set({ saved: answer.record });
        return answer;
      });
    }
  },
};
