import { type ComponentProps, type MouseEvent, useLayoutEffect } from "react";
import { Store } from "./store";

const here = () => ({ path: location.pathname, search: location.search });

export const route = new Store(here());
addEventListener("popstate", () => route.set(here()));

export function navigate(to: string) {
  if (to !== location.pathname + location.search) history.pushState(null, "", to);
  route.set(here());
  scrollTo(0, 0);
}

export function Redirect({ to }: { to: string }) {
  useLayoutEffect(() => {
    history.replaceState(null, "", to);
    route.set(here());
  }, [to]);
  return null;
}

/** A real link, which loads no page unless the person asks for a new tab or window. */
export function Link({ href, ...rest }: ComponentProps<"a"> & { href: string }) {
  function follow(event: MouseEvent) {
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate(href);
  }
  return <a href={href} onClick={follow} {...rest} />;
}
