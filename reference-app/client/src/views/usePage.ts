import { useEffect, useState } from "react";
import type { Page } from "../drafts/model";
import { asRefusal } from "../refusal";
import { request } from "../session";

/** Loads a page of records, and never shows one that was loaded for an earlier URL. */
export function usePage(url: string): { page?: Page; failure?: string } {
  const [loaded, setLoaded] = useState<{ url: string; page?: Page; failure?: string }>();
  useEffect(() => {
    let wanted = true;
    request<Page>("GET", url).then(
      (page) => wanted && setLoaded({ url, page }),
      (error) => wanted && setLoaded({ url, failure: asRefusal(error).message }),
    );
    return () => {
      wanted = false;
    };
  }, [url]);
  return loaded?.url === url ? loaded : {};
}
