import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import { type Body, bodiesOf, type Readers, wordOf } from '@colonnade/sql';

export interface DatabaseOptions {
  readonly owner?: string | undefined;
  readonly locale?: string | undefined;
  readonly connectionLimit?: number | undefined;
}

declare module '@colonnade/sql' {
  interface AddedStatements {
    readonly createDatabase: { readonly kind: 'createDatabase'; readonly name: string } & DatabaseOptions;
    readonly alterDatabase: { readonly kind: 'alterDatabase'; readonly name: string } & DatabaseOptions;
    readonly dropDatabase: {
      readonly kind: 'dropDatabase';
      readonly name: string;
      readonly ifExists: boolean;
      readonly force: boolean;
    };
  }
}

const ANY = /^/;

/** With the values that each may have. */
const ALTERED: Readonly<Record<string, RegExp>> = {
  connection_limit: /^-?\d+$/,
  allow_connections: /^(true|on|1)$/i,
  is_template: /^(false|off|0)$/i,
};

const CREATED: typeof ALTERED = {
  ...ALTERED,
  ...{ owner: ANY, locale: ANY, lc_collate: ANY, lc_ctype: ANY, icu_locale: ANY },
  locale_provider: /^(libc|icu)$/i,
  template: /^template[01]$/,
  encoding: /^(utf-?8|unicode|6)$/i,
  tablespace: /^pg_default$/,
  strategy: /^(wal_log|file_copy)$/i,
};

function optionsOf(nodes: Body<'CreatedbStmt'>['options'], known: typeof ALTERED): DatabaseOptions {
  const given = new Map<string, string | undefined>();
  for (const { defname = '', arg } of bodiesOf(nodes, 'DefElem')) {
    if (given.has(defname)) throw new ColonnadeError('42601', 'conflicting or redundant options');
    const value = arg && wordOf(arg);
    if (!Object.hasOwn(known, defname) || (value !== undefined && !known[defname]?.test(value)))
      throw unsupported(`a database with ${defname.toUpperCase()} ${value ?? 'DEFAULT'}`);
    given.set(defname, value);
  }
  const [collate, ctype] = ['lc_collate', 'lc_ctype'].map((name) => given.get(name) ?? given.get('locale'));
  const icu = given.get('icu_locale');
  if (icu === undefined && collate !== undefined && ctype !== undefined && collate !== ctype)
    throw unsupported('a database whose LC_COLLATE and LC_CTYPE differ');
  const connectionLimit = given.has('connection_limit') ? Number(given.get('connection_limit') ?? -1) : undefined;
  return { owner: given.get('owner'), locale: icu ?? collate ?? ctype, connectionLimit };
}

export const DATABASE_READERS: Readers = {
  CreatedbStmt: ({ dbname, options }) => ({
    kind: 'createDatabase',
    name: present(dbname),
    ...optionsOf(options, CREATED),
  }),
  AlterDatabaseStmt: ({ dbname, options }) => ({
    kind: 'alterDatabase',
    name: present(dbname),
    ...optionsOf(options, ALTERED),
  }),
  DropdbStmt: ({ dbname, missing_ok: ifExists = false, options }) => ({
    kind: 'dropDatabase',
    name: present(dbname),
    ifExists,
    force: bodiesOf(options, 'DefElem').length > 0,
  }),
};
