import { request } from "../session";
import type { Command, Domain, PreparedReview, Receipt, Review, Saved } from "./model";

/** The server's API for one domain. */
export function draftApi(domain: Domain) {
  const base = `/api${domain.path}`;
  const at = (id: string) => `${base}/${encodeURIComponent(id)}`;
  return {
    pageUrl: (before?: string | null) => (before ? `${base}?${new URLSearchParams({ before })}` : base),
    create: (signal?: AbortSignal) => request<Saved>("POST", base, undefined, signal),
    get: (id: string, signal?: AbortSignal) => request<Saved>("GET", at(id), undefined, signal),
    update: (id: string, command: Command, signal?: AbortSignal) =>
      request<{ receipt: Receipt; record: Saved }>("PATCH", at(id), command, signal),
    receipt: (id: string, commandId: string, signal?: AbortSignal) =>
      request<{ receipt: Receipt | null; record: Saved }>(
        "GET",
        `${at(id)}/receipts/${encodeURIComponent(commandId)}`,
        undefined,
        signal,
      ),
    validate: (id: string, expectedRevision: number, signal?: AbortSignal) =>
      request<Review>("POST", `${at(id)}/validate`, { expectedRevision }, signal),
    submit: (id: string, { preparedAtRevision, policyVersion }: PreparedReview) =>
      request<Saved>("POST", `${at(id)}/submit`, { expectedRevision: preparedAtRevision, policyVersion }),
  };
}
