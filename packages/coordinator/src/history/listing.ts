// sys.history.
import {
  BIGINT,
  earliestMoment,
  findObject,
  kindIn,
  type Listed,
  type Table,
  TEXT,
  TIMESTAMPTZ,
} from '@colonnade/catalog';
import { journalOf } from '../queries/past-moments.ts';
import type { StatementContext } from '../session/contexts.ts';
import { type SystemTable, systemTable } from '../statements/system-table.ts';

const COLUMNS = {
  version: BIGINT,
  committed_at: TIMESTAMPTZ,
  moment_before: TIMESTAMPTZ,
  user_name: TEXT,
  change: TEXT,
  kind: TEXT,
  schema_name: TEXT,
  name: TEXT,
  rows_added: BIGINT,
  rows_deleted: BIGINT,
  commits: BIGINT,
};

/** An object has its latest name, which is the one that finds its past. */
export const HISTORY: SystemTable = systemTable('history', COLUMNS, async (context) => {
  const { snapshot } = context.transaction;
  const since = earliestMoment(snapshot.history, context.database, Date.now() * 1000);
  const journal = journalOf(context, snapshot);
  const former = (await journal.definitionsAfter(since)).flatMap(({ objects = [] }) => objects);
  const lastSeen = new Map(former.flatMap(({ id, was }) => (was ? [[id, was]] : [])));
  const find = (id: number): Listed | undefined => findObject(snapshot, id) ?? lastSeen.get(id);
  const described = new Map<number, Described | undefined>();
  return (await journal.linesAfter(since)).flatMap(({ object, ...line }) => {
    if (!described.has(object)) described.set(object, describe(context, find, object));
    const names = described.get(object);
    if (!names) return [];
    const { version, user, change, commits } = line;
    const times = { committed_at: line.to, moment_before: line.from - 1 };
    return {
      version,
      ...times,
      user_name: user,
      change,
      ...names,
      rows_added: line.added,
      rows_deleted: line.deleted,
      commits,
    };
  });
});

type Described = Record<'kind' | 'schema_name' | 'name', string | undefined>;

/** Nothing if it is in another database, or is not the caller's to see. */
function describe(
  context: StatementContext,
  find: (id: number) => Listed | undefined,
  id: number,
): Described | undefined {
  const { rights, database, authority } = context;
  const listed = find(id);
  if (!listed || !('name' in listed.object)) return undefined;
  const { collection, object } = listed;
  const kind = kindIn(collection);
  const container = find(kind.container?.(object) ?? -1);
  const schema = container?.collection === 'schemas' ? container.object : undefined;
  const within = schema && 'database' in schema ? schema.database : kind.container?.(object);
  if (within !== database.id && collection !== 'databases') return undefined;
  const owner = kind.owner?.(object);
  const isRead = collection === 'tables' && authority.tables.has(id) && rights.readsAll(object as Table);
  if (!rights.admin && !isRead && !(owner !== undefined && rights.actsAs(owner))) return undefined;
  return {
    kind: kind.label(object).replace(/ ".*/s, ''),
    schema_name: schema && 'name' in schema ? schema.name : undefined,
    name: object.name,
  };
}
