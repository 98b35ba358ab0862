import type { ErrorBody } from '@colonnade/protocol';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { logIn } from './api.ts';
import { ErrorBox } from './parts/states.tsx';

export function LoginForm({ ended }: { ended: boolean }): VNode {
  const user = useRef<HTMLInputElement>(null);
  const password = useRef<HTMLInputElement>(null);
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<ErrorBody>();
  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (busy || !user.current || !password.current) return;
    setBusy(true);
    const answer = logIn(user.current.value, password.current.value);
    password.current.value = '';
    setError(await answer);
    setBusy(false);
  };
  useEffect(() => {
    document.title = 'Log in · Colonnade';
    user.current?.focus();
  }, []);
  return (
    <main>
      <form class="panel login" method="post" onSubmit={submit}>
        <h1>
          <img src="icon.svg" alt="" /> Colonnade
        </h1>
        {ended && <p role="status">The session has ended. Log in again to go on.</p>}
        <label>
          User
          <input ref={user} name="user" autocomplete="username" autocapitalize="off" spellcheck={false} required />
        </label>
        <label>
          Password
          <input ref={password} name="password" type="password" autocomplete="current-password" required />
        </label>
        <button type="submit" class="primary" aria-disabled={busy}>
          Log in
        </button>
        {error && <ErrorBox error={error} />}
      </form>
    </main>
  );
}
