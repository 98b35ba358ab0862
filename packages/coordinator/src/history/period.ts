// ALTER DATABASE … SET history.
import { put } from '@colonnade/catalog';
import { ColonnadeError, parseDuration, present } from '@colonnade/protocol';
import { settingValues } from '@colonnade/sql';
import { requireDatabaseControl } from '../names/lookup.ts';
import { requireDatabase } from '../session/caller.ts';
import type { Descriptor } from '../statements/descriptor.ts';

export interface SetHistoryStatement {
  readonly kind: 'setHistory';
  readonly database: string;
  /** None is the default. */
  readonly values: readonly string[];
}

declare module '@colonnade/sql' {
  interface AddedStatements {
    readonly setHistory: SetHistoryStatement;
  }
}

const MOST_DAYS = 366;

/** A bare number would be milliseconds, and so would give up all history by a slip. */
function periodIn(text: string): number {
  const period = parseDuration(text, MOST_DAYS);
  if (period === 0 || /[a-z]/i.test(text)) return period;
  throw new ColonnadeError('22023', 'a period of history needs a unit', {
    hint: `Write, say, '${text}d' or '${text}h'.`,
  });
}

export const setHistory: Descriptor<SetHistoryStatement> = {
  read: {
    AlterDatabaseSetStmt: ({ dbname, setstmt }) =>
      setstmt?.name?.toLowerCase() === 'history'
        ? { kind: 'setHistory', database: present(dbname), values: settingValues(setstmt) }
        : undefined,
  },
  writes: true,
  run(context, { database: name, values }) {
    const database = requireDatabase(context.state, name);
    requireDatabaseControl(context, database);
    const history = values.length > 0 ? periodIn(values.join(', ')) : undefined;
    context.transaction.add([put('databases', { ...database, history })]);
    return { tag: 'ALTER DATABASE' };
  },
};
