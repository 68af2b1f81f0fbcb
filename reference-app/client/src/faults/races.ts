import { after } from "../drafts/guards";
import { session } from "../session";
import { type Faults, inPrepare, skipIn, wrapEditors } from "./swap";

/** Checks that are missing after an await. The guards overlap, so most faults lose several. */
export const raceFaults: Faults = {
  "accept-review-after-edit"() {
    skipIn(after, ["dirty"], inPrepare);
  },

  "accept-review-after-update"() {
    skipIn(after, ["superseded", "stale"], inPrepare);
  },

  "compare-only-record-id"() {
    skipIn(after, ["editorChanged"], inPrepare);
  },

  "accept-review-after-switch"() {
    skipIn(after, ["editorChanged", "otherRecord", "stale"], (state, call) => {
      return inPrepare(state, call) && state.saved !== null && state.saved.id !== call.id;
    });
  },

  "keep-editor-after-sign-out"() {
    skipIn(after, ["signInChanged"], inPrepare);
    wrapEditors("close", (close) => () => {
      if (session.get().person) close();
    });
  },
};
