import { useState } from "react";
import { Coordinator } from "../drafts/coordinator";
import { events, trips } from "../drafts/domains";
import { asRefusal } from "../refusal";
import { Link, Redirect, route } from "../router";
import { canWrite, type Person, session, signOut } from "../session";
import { useStore } from "../store";
import { Editor } from "./Editor";
import { List } from "./List";
import { Brand, Notice } from "./parts";
import { ReviewScreen } from "./ReviewScreen";
import { SignIn } from "./SignIn";

export const coordinators = [new Coordinator(trips), new Coordinator(events)];

export function App() {
  const { person } = useStore(session);
  const { path, search } = useStore(route);
  if (!person) return path === "/login" ? <SignIn /> : <Redirect to="/login" />;

  const [, section, id, screen] = path.split("/");
  const coordinator = coordinators.find(({ domain }) => domain.path === `/${section}`);
  if (!coordinator) return <Redirect to={trips.path} />;

  const page = { coordinator, writable: canWrite(person) };
  return (
    <>
      <Header person={person} current={coordinator.domain.path} />
      <main key={section}>
        {!id && <List {...page} withTools={person.listTools} search={search} />}
        {id && !screen && <Editor {...page} id={id} />}
        {id && screen && <ReviewScreen {...page} id={id} />}
      </main>
      <footer>All data is synthetic. Trip Workbench books nothing and invites nobody.</footer>
    </>
  );
}

function Header({ person, current }: { person: Person; current: string }) {
  const [failure, setFailure] = useState<string | null>(null);
  const leave = () => signOut().catch((error) => setFailure(`You are still signed in. ${asRefusal(error).message}`));
  const tab = (href: string, name: string) => (
    <Link href={href} aria-current={href === current ? "page" : undefined}>
      {name}
    </Link>
  );
  return (
    <header className="top">
      <div className="bar">
        <Brand />
        <nav>
          {tab(trips.path, "Trips")}
          {tab(events.path, "Events")}
        </nav>
        <span className="muted">{person.name}</span>
        <button type="button" onClick={leave}>
          Sign out
        </button>
      </div>
      <Notice message={failure} />
    </header>
  );
}
