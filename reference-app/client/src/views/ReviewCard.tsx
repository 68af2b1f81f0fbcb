import type { ReactNode } from "react";
import type { PreparedReview } from "../drafts/model";

export function ReviewCard({ review, children }: { review: PreparedReview; children?: ReactNode }) {
  const facts = [
    ["Valid", "review-valid", review.valid],
    ["Can be submitted", "review-can-submit", review.canSubmit],
    ["Needs review", "review-needs-review", review.reviewRequirements.length > 0],
    ["Submitted", "review-submitted", review.submitted],
  ] as const;
  return (
    <section className="card stack review" data-testid="prepared-review" aria-live="polite">
      <div>
        <h2>Prepared review</h2>
        <p className="muted">
          Revision <span data-testid="review-revision">{review.preparedAtRevision}</span> under{" "}
          <code data-testid="policy">{review.policyVersion}</code>
        </p>
      </div>
      <dl className="facts">
        {facts.map(([name, testId, holds]) => (
          <div key={testId}>
            <dt>{name}</dt>
            <dd data-testid={testId}>{holds ? "Yes" : "No"}</dd>
          </div>
        ))}
      </dl>
      {review.fieldIssues.length > 0 && (
        <ul className="finding issues">
          {review.fieldIssues.map(({ message }) => (
            <li key={message} data-testid="field-issue">
              {message}
            </li>
          ))}
        </ul>
      )}
      {review.reviewRequirements.map(({ code, message }) => (
        <p key={code} className="finding">
          <code data-testid="finding-code">{code}</code>
          {message}
        </p>
      ))}
      {children}
    </section>
  );
}
