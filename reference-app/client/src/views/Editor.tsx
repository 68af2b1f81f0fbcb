import { useLayoutEffect } from "react";
import type { Coordinator } from "../drafts/coordinator";
import type { Domain } from "../drafts/model";
import { editorTools } from "../drafts/tools";
import { Link } from "../router";
import { useStore } from "../store";
import { registerTools } from "../webmcp/register";
import { DraftForm } from "./DraftForm";
import { formatDates, Loading, Notice, RecordHeading } from "./parts";
import { ReviewCard } from "./ReviewCard";
import { usePage } from "./usePage";

/** Stays mounted while the person moves from one draft to the next: only id changes. */
export function Editor({ coordinator, writable, id }: { coordinator: Coordinator; writable: boolean; id: string }) {
  const { domain } = coordinator;
  const state = useStore(coordinator.store);
  const saved = state.saved?.id === id ? state.saved : null;
  const draftId = saved?.status === "draft" ? saved.id : null;

  useLayoutEffect(() => {
    coordinator.attempt(() => coordinator.open(id));
    return () => coordinator.close();
  }, [coordinator, id]);

  // Tools follow the id, the status and the permission. Typing and saving leave them alone.
  useLayoutEffect(() => {
    if (draftId) return registerTools(editorTools(coordinator, writable));
  }, [coordinator, draftId, writable]);

  if (!saved) return <Loading failure={state.notice} />;
  const { unansweredCommand, notice, review } = state;
  return (
    <section className="stack" data-testid={`${domain.noun}-editor`}>
      <RecordHeading domain={domain} saved={saved} kicker={`${domain.noun} request`} />
      {!draftId && (
        <p className="confirmation" role="status">
          <strong>Request submitted.</strong> Revision {saved.revision} was recorded and can no longer be changed.
        </p>
      )}
      {unansweredCommand && (
        <Notice message="The last update was not answered. It may or may not have been saved.">
          <button type="button" onClick={() => coordinator.attempt(() => coordinator.recheck(id, unansweredCommand))}>
            Check last update
          </button>
        </Notice>
      )}
      <Notice message={notice} />
      <div className="columns">
        <DraftForm coordinator={coordinator} state={state} saved={saved} writable={writable} />
        <div className="stack">
          {review && (
            <ReviewCard review={review}>
              <Link href={`${domain.path}/${id}/review`}>Continue to the review screen</Link>
            </ReviewCard>
          )}
          <OtherDrafts domain={domain} openId={id} />
        </div>
      </div>
    </section>
  );
}

function OtherDrafts({ domain, openId }: { domain: Domain; openId: string }) {
  const { page, failure } = usePage(`/api${domain.path}?recent`);
  const others = page?.records.filter(({ id }) => id !== openId);
  return (
    <aside className="card others">
      <h2>Other drafts</h2>
      {!others && <Loading failure={failure ?? null} />}
      {others?.length === 0 && <p className="muted">There are no other drafts.</p>}
      <ul>
        {others?.map((saved) => (
          <li key={saved.id}>
            <Link href={`${domain.path}/${saved.id}`}>
              <strong>{domain.title(saved.fields)}</strong>
              <span className="muted">{formatDates(domain, saved)}</span>
            </Link>
          </li>
        ))}
      </ul>
    </aside>
  );
}
