import { useLayoutEffect, useState } from "react";
import type { Coordinator } from "../drafts/coordinator";
import { listTools } from "../drafts/listTools";
import { asRefusal } from "../refusal";
import { Link, navigate, route } from "../router";
import { registerTools } from "../webmcp/register";
import { formatDates, Loading, Notice } from "./parts";
import { usePage } from "./usePage";

interface Props {
  coordinator: Coordinator;
  writable: boolean;
  withTools: boolean;
  search: string;
}

export function List({ coordinator, writable, withTools, search }: Props) {
  const { domain, api } = coordinator;
  const before = new URLSearchParams(search).get("before");
  const { page, failure } = usePage(api.pageUrl(before));
  const [creating, setCreating] = useState(false);
  const [notice, setNotice] = useState<string | null>(null);

  useLayoutEffect(() => {
    if (withTools) return registerTools(listTools(coordinator, writable));
  }, [coordinator, writable, withTools]);

  async function create() {
    const startedAt = route.get();
    setCreating(true);
    try {
      const { id } = await api.create();
      if (route.get() === startedAt) navigate(`${domain.path}/${id}`);
    } catch (error) {
      setNotice(asRefusal(error).message);
    } finally {
      setCreating(false);
    }
  }

  if (!page) return <Loading failure={failure ?? null} />;
  return (
    <section className="stack" data-testid={`${domain.noun}-list`}>
      <div className="heading">
        <div>
          <p className="kicker">{writable ? "Yours, newest first" : "Everybody's, newest first"}</p>
          <h1>{domain.heading}</h1>
        </div>
        {writable && (
          <button type="button" className="primary" disabled={creating} onClick={create}>
            {`New ${domain.noun} draft`}
          </button>
        )}
      </div>
      <Notice message={notice} />
      <ul className="card records">
        {page.records.map((saved) => (
          <li key={saved.id}>
            <Link href={`${domain.path}/${saved.id}`}>
              <strong>{domain.title(saved.fields)}</strong>
              <span className="muted">{formatDates(domain, saved)}</span>
              <span className="muted">{writable ? `Revision ${saved.revision}` : saved.owner}</span>
              <span className={`badge ${saved.status}`}>{saved.status}</span>
            </Link>
          </li>
        ))}
        {page.records.length === 0 && <li className="empty muted">No {domain.noun} requests here yet.</li>}
      </ul>
      <div className="actions">
        {before && <Link href={domain.path}>Back to the newest</Link>}
        {page.hasMore && <Link href={`${domain.path}?before=${page.records.at(-1)?.id}`}>Show older</Link>}
      </div>
    </section>
  );
}
