import type { VNode } from 'preact';
import { whoami } from './api.ts';
import { Console, LogOut } from './console.tsx';
import { LoginForm } from './login-form.tsx';
import { Waiting } from './parts/states.tsx';
import { type Session, useSession } from './session.ts';
import { useWorkspace, type Workspace } from './sql/use-workspace.ts';
import { useLoaded } from './use-loaded.ts';

export function App(): VNode {
  const session = useSession();
  // By its key, nothing of one user's visit is left for the next.
  return session ? <Visit key={session.user} session={session} /> : <LoginForm ended={false} />;
}

function Visit({ session }: { session: Session }): VNode {
  const workspace = useWorkspace();
  return session.ended ? <LoginForm ended /> : <LoggedIn workspace={workspace} />;
}

function LoggedIn({ workspace }: { workspace: Workspace }): VNode {
  const me = useLoaded('me', whoami, 10_000);
  if (me.value) return <Console me={me.value} workspace={workspace} />;
  return (
    <main>
      <LogOut />
      <Waiting for={me}>{() => null}</Waiting>
    </main>
  );
}
