// A small shop with a sign-in and six routes, each with its own tools.
import { type FormEvent, type MouseEvent, useEffect, useRef, useState } from "react";
import { createRoot } from "react-dom/client";

type Input = { item?: string };
declare global {
  interface Document {
    modelContext: { registerTool(tool: object, options: { signal: AbortSignal }): Promise<void> };
  }
}

const routes: Record<string, string[]> = {
  Home: [],
  Catalogue: ["search_items"],
  Orders: ["list_orders", "track_order"],
  Profile: ["get_profile"],
  Help: [],
  Cart: ["get_cart", "add_item", "remove_item"],
};
const items = Array.from({ length: 30 }, (_, n) => `Item ${n + 1}`);

function Route({ name }: { name: string }) {
  const [cart, setCart] = useState<string[]>([]);
  const latest = useRef(cart);
  useEffect(() => {
    const lifetime = new AbortController();
    for (const tool of routes[name] ?? []) {
      const execute = ({ item = "" }: Input) => {
        if (tool === "add_item") latest.current = [...latest.current, item];
        if (tool === "remove_item") latest.current = latest.current.filter((each) => each !== item);
        setCart(latest.current);
        return { count: latest.current.length };
      };
      const inputSchema = { type: "object", properties: { item: { type: "string", description: "An item's name." } } };
      const annotations = { readOnlyHint: !tool.endsWith("_item") };
      document.modelContext.registerTool({ name: tool, description: `Does ${tool}.`, inputSchema, annotations, execute }, lifetime);
    }
    return () => lifetime.abort();
  }, [name]);
  return (
    <main data-testid={name.toLowerCase()}>
      <h1>{name} page</h1>
      <output data-testid="count">{cart.length}</output>
      <ul>{items.map((item) => <li key={item}>{item}</li>)}</ul>
    </main>
  );
}

function App() {
  const [route, setRoute] = useState(localStorage.getItem("user") ? "Home" : "");
  const go = (name: string) => (event: FormEvent | MouseEvent) => {
    event.preventDefault();
    history.pushState(null, "", `/${name.toLowerCase()}`);
    setRoute(name);
  };
  if (!route) {
    const signIn = (event: FormEvent<HTMLFormElement>) => {
      localStorage.setItem("user", String(new FormData(event.currentTarget).get("email")));
      go("Home")(event);
    };
    return (
      <form onSubmit={signIn}>
        <label>Email <input name="email" required /></label>
        <label>Password <input name="password" type="password" required /></label>
        <button type="submit">Sign in</button>
      </form>
    );
  }
  return (
    <>
      <nav>{Object.keys(routes).map((name) => <a key={name} href={`/${name.toLowerCase()}`} onClick={go(name)}>{name} </a>)}</nav>
      <Route key={route} name={route} />
    </>
  );
}

createRoot(document.getElementById("root") as HTMLElement).render(<App />);
