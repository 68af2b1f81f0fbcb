import type { ReactNode } from "react";
import type { Domain, Saved } from "../drafts/model";

export function Brand() {
  return (
    <span className="brand">
      <img src="/static/icon.svg" alt="" width={28} height={28} />
      Trip Workbench
    </span>
  );
}

export function Notice({ message, children }: { message: string | null; children?: ReactNode }) {
  if (!message) return null;
  return (
    <div className="notice" role="alert">
      <span>{message}</span>
      {children}
    </div>
  );
}

export function Loading({ failure }: { failure: string | null }) {
  return failure ? <Notice message={failure} /> : <p className="muted">Loading…</p>;
}

export function RecordHeading({ domain, saved, kicker }: { domain: Domain; saved: Saved; kicker: string }) {
  return (
    <div className="heading">
      <div>
        <p className="kicker">{kicker}</p>
        <h1>{domain.title(saved.fields)}</h1>
      </div>
      <p className="standing">
        <span className="muted">
          Revision <span data-testid="revision">{saved.revision}</span>
        </span>
        <span className={`badge ${saved.status}`} data-testid="status">
          {saved.status}
        </span>
      </p>
    </div>
  );
}

// A calendar date has no time zone. It parses as UTC, so it must be shown as UTC.
const calendar = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeZone: "UTC" });

export const formatDate = (day: unknown) => calendar.format(new Date(String(day)));

export function formatDates(domain: Domain, { fields }: Saved) {
  return [...new Set(domain.dates(fields))].filter(Boolean).map(formatDate).join(" – ") || "No dates yet";
}
