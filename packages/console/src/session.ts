// The page's half of a session. The other is a cookie, which the browser drops when it closes.
import type { ConsoleLogin } from '@colonnade/protocol';
import { useEffect, useState } from 'preact/hooks';

const ITEM = 'session';

export interface Session extends ConsoleLogin {
  /** The server no longer accepts it. */
  readonly ended?: boolean;
}

const stored = (): Session | undefined => JSON.parse(localStorage.getItem(ITEM) ?? 'null') ?? undefined;
const changes = new EventTarget();
let current = stored();

/** What the tab has stored is one user's. */
function eraseOthers(): void {
  if (sessionStorage.getItem('user') === current?.user) return;
  sessionStorage.clear();
  if (current) sessionStorage.setItem('user', current.user);
}

eraseOthers();

function change(session: Session | undefined): void {
  current = session;
  eraseOthers();
  changes.dispatchEvent(new Event('change'));
}

// All tabs log in and out together, also one that the Back button brings back.
for (const event of ['storage', 'pageshow'])
  addEventListener(event, () => stored()?.key === current?.key || change(stored()));

export const currentSession = (): Session | undefined => current;

export function keepSession(login: ConsoleLogin | undefined): void {
  if (login) localStorage.setItem(ITEM, JSON.stringify(login));
  else localStorage.removeItem(ITEM);
  change(login);
}

export function markEnded({ key }: Session): void {
  if (current?.key === key) change({ ...current, ended: true });
}

export function useSession(): Session | undefined {
  const [session, setSession] = useState(current);
  useEffect(() => {
    const follow = (): void => setSession(current);
    follow();
    changes.addEventListener('change', follow);
    return () => changes.removeEventListener('change', follow);
  }, []);
  return session;
}
