import { asRefusal } from "../refusal";
import { route } from "../router";
import { coordinators } from "../views/App";
import { type Faults, inUpdate, skip, wrap, wrapEditors } from "./swap";

/** Mistakes in what update accepts, where it writes and what it shows. */
export const updateFaults: Faults = {
  "update-leaves-form-stale"() {
    wrapEditors("update", (update, { store }) => async (id, ...rest) => {
      const shown = store.get().saved;
      const receipt = await update(id, ...rest);
      const { saved } = store.get();
      if (shown && saved?.id === id) store.set({ saved: { ...saved, fields: shown.fields } });
      return receipt;
    });
  },

  "update-ignores-typing"() {
    skip(["dirty"], inUpdate);
  },

  "update-discards-typing"() {
    wrapEditors("update", (update, editor) => (...call) => {
      editor.discardEdits();
      return update(...call);
    });
  },

  "resend-lost-update-as-new"() {
    for (const { api } of coordinators) {
      wrap(api, "update", (update) => async (id, command, signal) => {
        try {
          return await update(id, command, signal);
        } catch (error) {
          if (asRefusal(error).code !== "UNAVAILABLE") throw error;
          const { revision } = await api.get(id, signal);
          return update(id, { ...command, commandId: crypto.randomUUID(), expectedRevision: revision }, signal);
        }
      });
    }
  },

  "show-late-update-on-open-record"() {
    for (const { api, store } of coordinators) {
      wrap(api, "update", (update) => async (id, ...rest) => {
        const answer = await update(id, ...rest);
        const { saved } = store.get();
        if (saved && saved.id !== id) store.set({ saved: { ...answer.record, id: saved.id } });
        return answer;
      });
    }
  },

  "update-any-record"() {
    skip(["otherRecord"], inUpdate);
  },

  // As a closure does that was made when the editor mounted.
  "send-updates-to-first-record"() {
    const idInRoute = () => route.get().path.split("/")[2];
    let first = idInRoute();
    route.subscribe(() => {
      first = idInRoute() && (first || idInRoute());
    });
    for (const { api } of coordinators)
      wrap(
        api,
        "update",
        (update) =>
          (id, ...rest) =>
            update(first || id, ...rest),
      );
  },
};
