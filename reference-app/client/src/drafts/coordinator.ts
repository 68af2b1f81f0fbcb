import { asRefusal, Refusal, stopIfCancelled } from "../refusal";
import { session } from "../session";
import { Store } from "../store";
import { draftApi } from "./api";
import { after, before, type Call, type GuardsAfter, type GuardsBefore, reviewAfter } from "./guards";
import type { Command, Domain, Review, Saved } from "./model";
import { type EditorState, isDirty, noDraft, remainingEdits, unsavedChanges } from "./state";

const mayWrite: GuardsBefore = ["otherRecord", "readOnly", "notDraft", "saving", "unknownOutcome"];
const mayPrepare: GuardsBefore = ["otherRecord", "notDraft", "saving", "unknownOutcome", "dirty", "stale"];
const sameVisit: GuardsAfter = ["signInChanged", "editorChanged", "otherRecord"];
const stillFresh: GuardsAfter = [...sameVisit, "unknownOutcome", "stale", "superseded", "dirty"];

/** Owns one domain's editor and does the work for its tools and its buttons alike. Methods throw a Refusal. */
export class Coordinator {
  readonly store = new Store<EditorState>({ ...noDraft, generation: 0, operation: 0, review: null });
  readonly api;

  constructor(readonly domain: Domain) {
    this.api = draftApi(domain);
  }

  async open(id: string) {
    this.close();
    const call = this.#begin({ id }, []);
    const saved = await this.api.get(id);
    this.#confirm(call, ["signInChanged", "editorChanged"]);
    this.store.set({ saved });
    return saved;
  }

  close() {
    const { generation, review } = this.#state;
    this.store.set({ ...noDraft, generation: generation + 1, review: reviewAfter.reopen(review) });
  }

  edit(name: string, text: string) {
    const { edits, review } = this.#state;
    this.store.set({ edits: { ...edits, [name]: text }, review: reviewAfter.edit(review) });
  }

  discardEdits() {
    this.store.set({ edits: {}, notice: null });
  }

  /** Runs what a person asked for, and shows a refusal unless they have moved on. */
  async attempt(action: () => unknown) {
    this.store.set({ notice: null });
    // The action may itself open a draft, so its visit is known only once it has started.
    const running = (async () => action())();
    const { generation } = this.#state;
    try {
      await running;
    } catch (error) {
      if (generation === this.#state.generation) this.store.set({ notice: asRefusal(error).message });
    }
  }

  async read(id: string, signal?: AbortSignal) {
    const call = this.#begin({ id }, ["otherRecord"]);
    const saved = await this.api.get(id, signal);
    this.#confirm(call, sameVisit);
    this.#catchUp(saved);
    const { revision, status, fields } = saved;
    return { revision, status, fields, hasUnsavedChanges: isDirty(this.#state) };
  }

  /** An agent's write. The server judges the revision, because a repeated command rightly carries an old one. */
  async update(id: string, command: Command, signal?: AbortSignal) {
    const call = this.#begin({ id, commandId: command.commandId }, [...mayWrite, "dirty"]);
    return this.#write(call, command, signal);
  }

  /** A person's write. */
  async save({ id, revision }: Saved) {
    const call = this.#begin({ id }, mayWrite);
    const patch = unsavedChanges(this.#state);
    if (Object.keys(patch).length === 0) return;
    try {
      await this.#write(call, { commandId: crypto.randomUUID(), expectedRevision: revision, patch });
    } catch (error) {
      if (asRefusal(error).code !== "REVISION_CONFLICT") throw error;
      const latest = await this.api.get(id);
      this.#confirm(call, sameVisit);
      this.#adopt(latest);
      throw new Refusal(
        "REVISION_CONFLICT",
        "This draft was changed elsewhere. Your edits are kept: save again to apply them.",
      );
    }
  }

  /** Learns from its receipt what became of a command, with no second write. */
  async recheck(id: string, commandId: string, signal?: AbortSignal) {
    const call = this.#begin({ id }, ["otherRecord", "saving"]);
    const { receipt, record } = await this.api.receipt(id, commandId, signal);
    this.#confirm(call, [...sameVisit, "superseded"]);
    if (this.#state.unansweredCommand === commandId) {
      this.store.set({ unansweredCommand: null, notice: null });
      if (receipt) this.#adopt(record);
    }
    this.#catchUp(record);
    return { commandId, applied: receipt !== null, revision: receipt?.revision ?? record.revision };
  }

  async validate(id: string, expectedRevision: number, signal?: AbortSignal): Promise<Review> {
    const call = this.#begin({ id, expectedRevision }, ["otherRecord", "notDraft", "stale"]);
    const review = await this.#orCatchUp(call, this.api.validate(id, expectedRevision, signal));
    this.#confirm(call, [...sameVisit, "stale"]);
    return review;
  }

  /** Validates the saved draft and shows the review. It stores nothing and submits nothing. */
  async prepare(id: string, expectedRevision: number, signal?: AbortSignal): Promise<Review> {
    const call = this.#takeOver(this.#begin({ id, expectedRevision }, mayPrepare));
    const review = await this.#orCatchUp(call, this.api.validate(id, expectedRevision, signal));
    stopIfCancelled(signal);
    this.#confirm(call, stillFresh);
    this.store.set({ review: { ...review, preparedAtRevision: review.revision, submitted: false }, notice: null });
    return review;
  }

  /** Refuses as prepare would, so that a person does not leave unsaved work for the review screen. */
  requireReviewable({ id, revision }: Saved) {
    this.#begin({ id, expectedRevision: revision }, mayPrepare);
  }

  /** Only the review screen's button calls this. No tool does. */
  async submit(id: string) {
    const { review } = this.#state;
    if (!review) throw new Refusal("INVALID_INPUT", "Review the request first.");
    const call = this.#takeOver(this.#begin({ id }, mayWrite));
    this.store.set({ writing: true });
    try {
      const submitted = await this.#orCatchUp(call, this.api.submit(id, review));
      this.#confirm(call, sameVisit);
      this.#adopt(submitted);
    } finally {
      if (this.#isCurrent(call)) this.store.set({ writing: false, review: null });
    }
  }

  get #state() {
    return this.store.get();
  }

  #begin(asked: Pick<Call, "id" | "expectedRevision" | "commandId">, guards: GuardsBefore): Call {
    const { generation, operation } = this.#state;
    const call = { ...asked, generation, operation, signIn: session.get().generation };
    for (const name of guards) before[name](this.#state, call);
    return call;
  }

  /** Makes the call the active operation, in place of any prepare that is still waiting. */
  #takeOver(call: Call): Call {
    const operation = this.#state.operation + 1;
    this.store.set({ operation });
    return { ...call, operation };
  }

  #confirm(call: Call, guards: GuardsAfter) {
    for (const name of guards) after[name](this.#state, call);
  }

  #isCurrent(call: Call) {
    try {
      this.#confirm(call, sameVisit);
      return true;
    } catch {
      return false;
    }
  }

  /** If the editor has moved on by the time of the answer, the caller still learns it and no other draft is touched. */
  async #write(call: Call, command: Command, signal?: AbortSignal) {
    this.#takeOver(call);
    this.store.set({ writing: true, edits: remainingEdits(this.#state) });
    try {
      const { receipt, record } = await this.api.update(call.id, command, signal);
      if (this.#isCurrent(call)) {
        this.store.set({ writing: false, unansweredCommand: null, notice: null });
        this.#adopt(record);
      } else if (this.#state.saved?.id === call.id) {
        this.#catchUp(record);
      }
      return receipt;
    } catch (error) {
      const unanswered = ["UNAVAILABLE", "CANCELLED"].includes(asRefusal(error).code);
      if (this.#isCurrent(call)) {
        this.store.set({ writing: false, ...(unanswered && { unansweredCommand: command.commandId, review: null }) });
      }
      if (!unanswered) throw error;
      throw new Refusal(
        "OUTCOME_UNKNOWN",
        "The update was not answered, and may have been saved. Check the last update.",
      );
    }
  }

  /** When the server says that the page is behind, loads the latest revision before passing the refusal on. */
  async #orCatchUp<T>(call: Call, answer: Promise<T>): Promise<T> {
    try {
      return await answer;
    } catch (error) {
      if (["REVISION_CONFLICT", "NOT_EDITABLE"].includes(asRefusal(error).code) && this.#isCurrent(call)) {
        const latest = await this.api.get(call.id);
        this.#confirm(call, sameVisit);
        this.#catchUp(latest);
      }
      throw error;
    }
  }

  /** Follows a change made elsewhere, but never under unsaved edits, whose save must meet the conflict. */
  #catchUp(latest: Saved) {
    if (!isDirty(this.#state) && this.#state.unansweredCommand === null) {
      if (this.#state.writing && latest.status === "draft") return;
      this.store.set({ edits: remainingEdits(this.#state) });
      this.#adopt(latest);
    }
  }

  /** Shows a newer version of the open record. Answers can arrive out of order, so an older one is ignored. */
  #adopt(latest: Saved) {
    const { saved, edits, review } = this.#state;
    const isNewer = saved?.status === "draft" && (latest.revision > saved.revision || latest.status === "submitted");
    if (!isNewer) return;
    this.store.set({
      saved: latest,
      edits: remainingEdits({ saved: latest, edits }),
      review: reviewAfter.write(review),
    });
  }
}
