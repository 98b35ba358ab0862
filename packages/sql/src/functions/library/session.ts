import { DATE, definitionIdOf, postgresType, type SqlType, TEXT, TIMESTAMPTZ } from '@colonnade/catalog';
import { definedTypeFacts } from '../catalog/type-names.ts';
import { constantOf, literal, textLiteral } from '../constructors.ts';
import { type Definition, define } from '../definition.ts';
import type { Environment } from '../environment.ts';
import { baseName } from '../types/categories.ts';

function fact(name: string, read: (environment: Environment) => string | null): Definition {
  return define(`${name}(): text`, { expand: ({ environment }) => literal(TEXT, read(environment)) });
}

function moment(signature: string, type: SqlType, clock: 'now' | 'statementStart' = 'now'): Definition {
  return define(signature, {
    expand: (build, digits) => {
      const precision = digits && Math.min(6, Number(constantOf(digits)));
      const rounded = precision === undefined ? type : ({ ...type, precision } as SqlType);
      return build.cast(build.environment.clocks?.[clock] ?? literal(TIMESTAMPTZ, build.environment[clock]), rounded);
    },
  });
}

const CLOCKS = {
  current_timestamp: 'timestamptz',
  localtimestamp: 'timestamp',
  current_time: 'timetz',
  localtime: 'time',
} as const;

/** These are fixed for a statement, so that every site sees one value. */
export const SESSION: readonly Definition[] = [
  moment('now(): timestamptz', TIMESTAMPTZ),
  moment('transaction_timestamp(): timestamptz', TIMESTAMPTZ),
  moment('statement_timestamp(): timestamptz', TIMESTAMPTZ, 'statementStart'),
  moment('current_date(): date', DATE),
  ...Object.entries(CLOCKS).flatMap(([name, kind]) => [
    moment(`${name}(): ${kind}`, { kind }),
    moment(`${name}(integer): ${kind}`, { kind }),
  ]),
  fact('current_database', ({ database }) => database),
  fact('current_catalog', ({ database }) => database),
  fact('current_schema', ({ schema }) => schema),
  fact('current_user', ({ currentUser }) => currentUser),
  fact('current_role', ({ currentRole }) => currentRole),
  fact('user', ({ currentUser }) => currentUser),
  fact('session_user', ({ sessionUser }) => sessionUser),
  fact('version', ({ version }) => version),
  // The random number has the kernel sleep for each row, and never while it plans.
  define('pg_sleep(double): text', { kernel: 'pg_sleep($1, random())', volatile: true, colonnade: undefined }),
  define('pg_typeof(any): text', {
    takesUnknown: true,
    expand: (build, { type }) =>
      definitionIdOf(type) === undefined
        ? textLiteral(type.domain ?? baseName(type).replace('bpchar', 'character'))
        : literal(TEXT, definedTypeFacts(build, 'type name').get(postgresType(type).oid) ?? baseName(type)),
  }),
];
