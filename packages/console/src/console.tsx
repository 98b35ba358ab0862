import type { Whoami } from '@colonnade/protocol';
import type { FunctionComponent, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { JobsView } from './activity/jobs-view.tsx';
import { QueriesView } from './activity/queries-view.tsx';
import { logOut } from './api.ts';
import { ClusterView } from './cluster/cluster-view.tsx';
import { CubesView } from './cubes/cubes-view.tsx';
import { Empty } from './parts/states.tsx';
import { ThemeChoice } from './parts/theme-choice.tsx';
import { SqlView } from './sql/sql-view.tsx';
import type { Workspace } from './sql/use-workspace.ts';
import { TablesView } from './tables/tables-view.tsx';
import type { ViewProps } from './view.ts';

/** The SQL view has no entry: it stays mounted, so that its selection and its chart outlive a visit elsewhere. */
const VIEWS: Readonly<Record<string, FunctionComponent<ViewProps> | undefined>> = {
  Cluster: ClusterView,
  Tables: TablesView,
  SQL: undefined,
  Queries: QueriesView,
  Jobs: JobsView,
  Cubes: CubesView,
};

const hashOf = (view: string): string => `#${view.toLowerCase()}`;

export function Console({ me, workspace }: { me: Whoami; workspace: Workspace }): VNode {
  const hash = useHash();
  const database = workspace.database ?? (me.databases.includes('main') ? 'main' : me.databases[0]);
  const closed = database !== undefined && !me.databases.includes(database);
  const view = Object.keys(VIEWS).find((name) => hashOf(name) === hash) ?? (me.admin ? 'Cluster' : 'Tables');
  const View = VIEWS[view];
  const edit = (text: string): void => {
    workspace.editor.append(text);
    location.hash = hashOf('SQL');
  };
  useEffect(() => {
    document.title = `${view} · Colonnade`;
  }, [view]);
  // The first choice stays, even if it is locked or dropped: a statement must never run in another.
  useEffect(() => {
    if (database !== undefined) workspace.setDatabase(database);
  }, [database]);
  return (
    <>
      <header class="top">
        <span class="brand" title={`Version ${me.version}`}>
          <img src="icon.svg" alt="" /> Colonnade
        </span>
        <nav aria-label="Views">
          {Object.keys(VIEWS).map((name) => (
            <a key={name} href={hashOf(name)} aria-current={name === view ? 'page' : undefined}>
              {name}
            </a>
          ))}
        </nav>
        <label class="database">
          Database
          <select value={database} onChange={(event) => workspace.setDatabase(event.currentTarget.value)}>
            {closed && <option value={database}>{database} (unavailable)</option>}
            {me.databases.map((name) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </select>
        </label>
        <ThemeChoice />
        <span class="quiet user">
          <b>{me.user}</b> on {me.node}
        </span>
        <LogOut />
      </header>
      <main>
        <h1 class="unseen">{view}</h1>
        {database === undefined ? (
          <Empty title="Every database is locked">An admin opens one with: colonnade release NAME</Empty>
        ) : (
          <>
            {View && <View key={database} me={me} database={database} edit={edit} />}
            <SqlView database={database} workspace={workspace} shown={!View} />
          </>
        )}
      </main>
    </>
  );
}

export function LogOut(): VNode {
  return (
    <button type="button" class="log-out" onClick={logOut}>
      Log out
    </button>
  );
}

function useHash(): string {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = (): void => setHash(location.hash);
    follow();
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  return hash;
}
