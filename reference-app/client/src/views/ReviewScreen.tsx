import { useCallback, useLayoutEffect } from "react";
import type { Coordinator } from "../drafts/coordinator";
import type { Field, Saved } from "../drafts/model";
import { Link, Redirect } from "../router";
import { useStore } from "../store";
import { formatDate, Loading, Notice, RecordHeading } from "./parts";
import { ReviewCard } from "./ReviewCard";

/** The one place where a request is submitted. It has no tools. */
export function ReviewScreen({
  coordinator,
  writable,
  id,
}: {
  coordinator: Coordinator;
  writable: boolean;
  id: string;
}) {
  const { domain } = coordinator;
  const { saved, review, notice, writing } = useStore(coordinator.store);

  const reviewLatest = useCallback(() => {
    coordinator.attempt(async () => coordinator.prepare(id, (await coordinator.open(id)).revision));
  }, [coordinator, id]);

  useLayoutEffect(() => {
    reviewLatest();
    return () => coordinator.close();
  }, [coordinator, reviewLatest]);

  if (saved?.id !== id) return <Loading failure={notice} />;
  if (saved.status === "submitted") return <Redirect to={`${domain.path}/${id}`} />;
  return (
    <section className="stack" data-testid={`${domain.noun}-review`}>
      <RecordHeading domain={domain} saved={saved} kicker="Check before submitting" />
      <Notice message={notice}>
        <button type="button" onClick={reviewLatest}>
          Review again
        </button>
      </Notice>
      <div className="columns">
        <div className="card stack">
          <dl className="fields summary">
            {domain.fields.map((field) => (
              <div key={field.name} className={field.wide ? "wide" : undefined}>
                <dt>{field.label}</dt>
                <dd>{display(field, saved)}</dd>
              </div>
            ))}
          </dl>
          <div className="actions">
            <Link href={`${domain.path}/${id}`}>Back to the draft</Link>
            {writable && review && (
              <button
                type="button"
                className="primary"
                disabled={!review.canSubmit || writing}
                onClick={() => coordinator.attempt(() => coordinator.submit(id))}
              >
                Submit request
              </button>
            )}
          </div>
        </div>
        {review && <ReviewCard review={review} />}
      </div>
    </section>
  );
}

function display({ name, control, choices }: Field, { fields }: Saved) {
  const value = fields[name];
  if (!value) return "—";
  return control === "date" ? formatDate(value) : (choices?.[value] ?? value);
}
