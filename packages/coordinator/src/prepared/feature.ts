import { BIGINT, BOOLEAN, type SqlType, TEXT, TIMESTAMPTZ, typeName } from '@colonnade/catalog';
import { baseType, parameterTypeName, readStatement, refuseClauses, resolveType, writtenType } from '@colonnade/sql';
import { prepare } from '../calls/prepare.ts';
import { CATALOG_SCHEMA } from '../names/search-path.ts';
import { typeCatalog } from '../names/types.ts';
import type { StatementContext } from '../session/contexts.ts';
import { requireSession, type Session } from '../session/session.ts';
import type { Descriptors } from '../statements/descriptor.ts';
import type { Feature } from '../statements/features.ts';
import type { Result } from '../statements/result.ts';
import { always, systemTable } from '../statements/system-table.ts';
import { describeExecute, substitute } from './execute.ts';
import { DEALLOCATE, EXECUTE, PREPARE, type PrepareStatement } from './read.ts';

const TYPE_NAMES: SqlType = { kind: 'array', element: TEXT };

const PG_PREPARED_STATEMENTS = systemTable(
  'pg_prepared_statements',
  {
    name: TEXT,
    statement: TEXT,
    prepare_time: TIMESTAMPTZ,
    parameter_types: TYPE_NAMES,
    from_sql: BOOLEAN,
    generic_plans: always(BIGINT, null),
    custom_plans: always(BIGINT, null),
  },
  ({ session }) =>
    (session?.prepared.list() ?? []).map(([name, { sql, parameters, preparedAt, fromSql = false }]) => ({
      name,
      statement: sql,
      prepare_time: preparedAt * 1000,
      parameter_types: parameters.map((type) => typeName(type)),
      from_sql: fromSql,
    })),
);

export const preparedStatements: Feature = {
  statements: {
    prepare: { read: PREPARE, writes: false, run: prepareNamed },
    execute: { read: EXECUTE, writes: false, bind: describeExecute, substitute },
    deallocate: { read: DEALLOCATE, writes: false, control: ({ session }, { name }) => deallocate(session, name) },
  },
  systemTables: { [CATALOG_SCHEMA]: [PG_PREPARED_STATEMENTS] },
};

async function prepareNamed(
  context: StatementContext,
  { name, types, tree, text }: PrepareStatement,
  others: Descriptors,
): Promise<Result> {
  const { prepared } = requireSession(context.session, 'PREPARE');
  const statement = readStatement(tree, text, others.readers);
  const declared = types.map((written) => {
    const own = writtenType(written, text);
    const { type, domain } = own.typeName ? resolveType(own.typeName, typeCatalog(context)) : { ...own, domain: 0 };
    refuseClauses({ 'a parameter whose type is a domain': domain });
    return type.kind === 'unknown' ? '' : parameterTypeName(baseTypeOf(type));
  });
  const described = await prepare(others, text, statement, declared, async () => context);
  prepared.add(name, { ...described, sql: text, statement, fromSql: true });
  return { tag: 'PREPARE' };
}

/** PostgreSQL ignores the modifiers of a parameter's type. */
const baseTypeOf = (type: SqlType): SqlType => (type.domain ? type : baseType(type));

function deallocate(session: Session, name: string | undefined): Result {
  session.checkUsable();
  if (name === undefined) {
    session.prepared.clear();
    return { tag: 'DEALLOCATE ALL' };
  }
  session.prepared.get(name);
  session.prepared.remove(name);
  return { tag: 'DEALLOCATE' };
}
