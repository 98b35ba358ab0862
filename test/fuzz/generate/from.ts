import { condition, constant } from './expressions.ts';
import { query, randomKinds } from './queries.ts';
import { type Kind, randomKind } from './schema.ts';
import { equality, ifNesting, type Scope, type Term, within } from './scope.ts';
import { oneColumnKind, setFunction } from './sets.ts';

export interface Source {
  sql: string;
  terms: Term[];
  /** Rows that agree on these are alike in every column. */
  identity: string[];
}

export function from(scope: Scope, joins = 2): Source {
  return scope.choose.either('from', [6, () => item(scope)], [joins > 0 ? joins * 2.5 : 0, () => join(scope, joins)]);
}

export function table(scope: Scope): Source {
  const { name, fields, hasKey } = scope.choose.of(scope.tables);
  const alias = scope.newName('a');
  const key = hasKey ? `${alias}.id` : undefined;
  const terms: Term[] = fields.map((field) => ({ sql: `${alias}.${field.name}`, kind: field.kind, key }));
  const whole: Term[] = [
    { sql: `(${alias} IS NULL)`, kind: 'bool', computed: true },
    { sql: `(row_to_json(${alias}) ->> 's')`, kind: 'text', computed: true },
    { sql: `(ROW(${alias}.*)).f3`, kind: 'int', computed: true },
  ];
  if (scope.choose.chance(0.1)) terms.push(scope.choose.of(whole));
  return { sql: `${name} ${alias}`, terms, identity: [`${alias}.id`] };
}

/** The scope's terms are what a lateral item may read. */
function item(scope: Scope): Source {
  const { choose } = scope;
  const derived = (make: (kinds: Kind[]) => string) => () => {
    const kinds = randomKinds(scope);
    return aliased(`${scope.terms.length > 0 ? 'LATERAL ' : ''}(${make(kinds)})`, kinds, scope);
  };
  const row = (kinds: Kind[]) => `(${kinds.map((kind) => constant(kind, scope)).join(', ')})`;
  const cte = () => {
    const { name, kinds } = choose.of(scope.ctes);
    return aliased(name, kinds, scope);
  };
  const set = () => {
    const kind = oneColumnKind(randomKind(choose));
    const call = setFunction(kind, scope, false);
    return choose.chance(0.3) ? aliased(`${call} WITH ORDINALITY`, [kind, 'int'], scope) : aliased(call, [kind], scope);
  };
  return choose.either(
    'item',
    [scope.terms.length > 0 ? 0.1 : 12, () => table(scope)],
    [ifNesting(scope, 6), derived((kinds) => query(kinds, within(scope)))],
    [scope.ctes.length * 14, cte],
    [0.4, derived((kinds) => `VALUES ${choose.list(1, 4, () => row(kinds)).join(', ')}`)],
    [scope.terms.length > 0 ? 2 : 0.4, set],
  );
}

export function aliased(sql: string, kinds: Kind[], scope: Scope): Source {
  const alias = scope.newName('a');
  const terms = kinds.map((kind, index) => ({ sql: `${alias}.c${index}`, kind }));
  const columns = kinds.map((_, index) => `c${index}`).join(', ');
  return { sql: `${sql} ${alias}(${columns})`, terms, identity: terms.map((term) => term.sql) };
}

function join(scope: Scope, joins: number): Source {
  const { choose } = scope;
  const type = ['JOIN', 'LEFT JOIN', 'RIGHT JOIN', 'FULL JOIN', 'CROSS JOIN'][choose.index([5, 5, 1.5, 2, 0.4])];
  const left = from(scope, joins - 1);
  const lateral = choose.chance(ifNesting(scope, /RIGHT|FULL/.test(type) ? 0 : 0.15));
  const right = lateral ? item({ ...scope, terms: left.terms }) : from(scope, choose.chance(0.3) ? joins - 1 : 0);
  const terms = [...left.terms, ...right.terms];
  const equal = () => equality(choose, left.terms, right.terms) ?? 'true';
  // PostgreSQL runs a FULL JOIN only on an equality.
  const loose = type === 'FULL JOIN' ? 0 : 1;
  const other = () => condition({ ...scope, terms, depth: choose.chance(0.15) ? scope.depth : 0 }, 1);
  const on = choose.either(
    'on',
    [10, equal],
    [1.5, () => `${equal()} AND ${equal()}`],
    [equality(choose, left.terms, right.terms) ? 4 : 0, () => `${equal()} AND ${other()}`],
    [loose * 0.7, () => equal().replace(' = ', ` ${choose.of(['IS NOT DISTINCT FROM', '<', '>='])} `)],
    [loose * 0.5, () => `${equal()} OR ${equal()}`],
    [loose, other],
    [lateral ? 15 : 0, () => 'true'],
  );
  const sql = `(${left.sql} ${type} ${right.sql}${type === 'CROSS JOIN' ? '' : ` ON ${on}`})`;
  return { sql, terms, identity: [...left.identity, ...right.identity] };
}
