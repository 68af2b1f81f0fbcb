import { Refusal, type RefusalCode, stopIfCancelled } from "./refusal";
import { Store } from "./store";

export interface Person {
  name: string;
  role: "traveler" | "observer";
  csrfToken: string;
  /** Whether the server was started with tools on its lists. */
  listTools: boolean;
}

/** The generation moves on at every sign-in and sign-out, even when the same person comes back. */
export const session = new Store<{ person: Person | null; generation: number }>({ person: null, generation: 0 });

export const canWrite = (person: Person | null) => person?.role === "traveler";

function become(person: Person | null) {
  session.set({ person, generation: session.get().generation + 1 });
}

export async function restoreSession() {
  become(await request<Person | null>("GET", "/api/session"));
}

export async function signIn(email: string, password: string) {
  become(await request<Person>("POST", "/api/session", { email, password }));
}

export async function signOut() {
  await request("DELETE", "/api/session");
  become(null);
}

/** Calls the API as the signed-in person. After UNAVAILABLE or CANCELLED, a write may still have been applied. */
export async function request<T>(method: string, path: string, body?: object, signal?: AbortSignal): Promise<T> {
  const { person, generation } = session.get();
  let response: Response;
  let answer: unknown;
  try {
    response = await fetch(path, {
      method,
      signal,
      headers: { "Content-Type": "application/json", ...(person && { "X-CSRF-Token": person.csrfToken }) },
      body: body && JSON.stringify(body),
    });
    answer = await response.json();
  } catch {
    stopIfCancelled(signal);
    throw new Refusal("UNAVAILABLE", "The server did not answer.");
  }
  if (response.ok) return answer as T;
  if (response.status === 401 && person && generation === session.get().generation) become(null);
  const { error } = answer as { error?: { code: RefusalCode; message: string } };
  throw new Refusal(error?.code ?? "UNAVAILABLE", error?.message ?? `The server answered ${response.status}.`);
}
