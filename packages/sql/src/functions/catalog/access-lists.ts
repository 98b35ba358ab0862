// An `aclitem` is held as its text, `grantee=letters/grantor`, and an option as `name=value`.
import { ACLITEM, BIGINT, INTEGER, OID, type SqlType, TEXT, type Value } from '@colonnade/catalog';
import { quoteIdentifier } from '../../parse/names.ts';
import type { Expression } from '../../plan/expression.ts';
import { call, integerLiteral, isNull, literal, raise, textLiteral } from '../constructors.ts';
import { type Builder, type Definition, define } from '../definition.ts';
import { expanding } from './arguments.ts';
import { catalogOf, type LookUpTable, lookUp, perTable } from './look-up.ts';

/** In the order in which an item lists them. */
export const PRIVILEGE_LETTERS: Readonly<Record<string, string>> = {
  insert: 'a',
  select: 'r',
  update: 'w',
  delete: 'd',
  truncate: 'D',
  references: 'x',
  trigger: 't',
  execute: 'X',
  usage: 'U',
  create: 'C',
  temporary: 'T',
  connect: 'c',
};

export const nameInAccessList = (name: string): string => (/^\w*$/.test(name) ? name : quoteIdentifier(name));

/** By the letter for a kind of object: what its owner has until the first GRANT, and what everyone has. */
const DEFAULTS: Readonly<Record<string, readonly [string, string?]>> = {
  c: [''],
  r: ['arwdDxt'],
  s: ['rwU'],
  d: ['CTc', 'Tc'],
  f: ['X', 'X'],
  l: ['U', 'U'],
  L: ['rw'],
  n: ['UC'],
  p: ['sA'],
  t: ['C'],
  F: ['U'],
  S: ['U'],
  T: ['U', 'U'],
};
const lettersOf = (place: 0 | 1): LookUpTable =>
  new Map(Object.entries(DEFAULTS).map(([kind, letters]) => [kind, letters[place] || null]));
const [OF_OWNER, OF_EVERYONE] = [lettersOf(0), lettersOf(1)];

const ITEMS: SqlType = { kind: 'array', element: ACLITEM };
const PRIVILEGES: LookUpTable = new Map(
  Object.entries(PRIVILEGE_LETTERS).map(([name, letter]) => [letter, name.toUpperCase()]),
);

type Names = ReadonlyMap<number, Value>;
const itemNames = perTable(
  (names: Names) => new Map([...names].map(([oid, name]) => [oid, nameInAccessList(String(name))])),
);
const roleOids = perTable(
  (names: Names): LookUpTable => new Map([...itemNames(names)].map(([oid, name]) => [name, BigInt(oid)])),
);

function defaultList(build: Builder, kind: Expression, role: Expression): Expression {
  const known = lookUp(itemNames(catalogOf(build).facts('user name')), role, TEXT);
  const owner = build.call('coalesce', known, build.cast(build.cast(role, BIGINT), TEXT));
  const item = (grantee: Expression, letters: LookUpTable): Expression =>
    [textLiteral('='), lookUp(letters, kind, TEXT), textLiteral('/'), owner].reduce(
      (text, part) => build.call('||', text, part),
      grantee,
    );
  const items = build.call('array', item(textLiteral(''), OF_EVERYONE), item(owner, OF_OWNER));
  const list = call('cast', [build.call('array_remove', items, literal(TEXT, null))], ITEMS);
  return build.call('case', isNull(build.call('||', kind, owner)), literal(ITEMS, null), list);
}

/** The columns of `aclexplode`, from a letter and the item that has it. */
export function privilegeColumns(build: Builder, granted: Expression): Record<string, Expression> {
  const part = (pattern: string): Expression => build.call('substring', granted, textLiteral(pattern));
  const oids = roleOids(catalogOf(build).facts('user name'));
  const role = (name: Expression): Expression => {
    const missing = raise(
      '42704',
      build.call('concat', textLiteral('role '), name, textLiteral(' does not exist')),
      INTEGER,
    );
    const found = build.call('coalesce', lookUp(oids, name, INTEGER), missing);
    return call('cast', [build.call('case', build.call('=', name, textLiteral('')), integerLiteral(0), found)], OID);
  };
  return {
    grantor: role(part('/((?:"[^"]*")+|[^/"]*)$')),
    grantee: role(part('^..((?:"[^"]*")+|[^="]*)=')),
    privilege_type: lookUp(PRIVILEGES, part('^.'), TEXT),
    is_grantable: build.call('=', part('^.(.)'), textLiteral('*')),
  };
}

export function optionColumns(build: Builder, option: Expression): Record<string, Expression> {
  return {
    option_name: build.call('split_part', option, textLiteral('='), integerLiteral(1)),
    option_value: build.call('substring', option, textLiteral('=(.*)')),
  };
}

const LETTERS = `regexp_extract_all(regexp_extract(a, '^(?:(?:"[^"]*")+|[^="]*)=([^/]*)/', 1), '.\\*?')`;

export const ACCESS_LISTS: readonly Definition[] = [
  define('acldefault(text, bigint): text[]', { expand: defaultList }),
  define('aclexplode(text[]): setof text', {
    kernel: `flatten(list_transform($1, lambda a: list_transform(${LETTERS}, lambda p: rpad(p, 2, ' ') || a)))`,
    colonnade: undefined,
    safe: true,
  }),
  expanding('pg_options_to_table(text[]): setof text', (build, options) => build.call('unnest', options)),
];
