import { useState } from "react";
import { asRefusal } from "../refusal";
import { signIn } from "../session";
import { Brand, Notice } from "./parts";

export function SignIn() {
  const [failure, setFailure] = useState<string | null>(null);

  function send(form: FormData) {
    signIn(String(form.get("email")), String(form.get("password"))).catch((error) =>
      setFailure(asRefusal(error).message),
    );
  }

  return (
    <main className="sign-in">
      <Brand />
      <form
        className="card stack"
        onSubmit={(event) => {
          event.preventDefault();
          send(new FormData(event.currentTarget));
        }}
      >
        <div>
          <h1>Welcome</h1>
          <p className="muted">An agent can draft your request. Only you submit it.</p>
        </div>
        <Notice message={failure} />
        <div>
          <label htmlFor="email">Email</label>
          <input id="email" name="email" type="email" autoComplete="username" required />
        </div>
        <div>
          <label htmlFor="password">Password</label>
          <input id="password" name="password" type="password" autoComplete="current-password" required />
        </div>
        <button type="submit" className="primary">
          Sign in
        </button>
      </form>
      <p className="muted">
        The demo accounts are <code>traveler</code>, <code>second-traveler</code> and <code>observer</code> at
        example.test. Each password is the name followed by <code>-demo-pass</code>.
      </p>
    </main>
  );
}
