// Computes the kernel's SQL on constants by calling its functions one by one, which takes far less time than a query.
import { descriptionOf, evaluator, fieldsKey, type SqlType, typeName, type Value } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';

/** Types have their names in the kernel's SQL. */
export interface Formula {
  readonly type: string;
  readonly compute: (values: readonly Value[]) => Value;
}

const TOKEN = /decode\(unhex\('\w*'\)\)|\$\d+\*?|'[^']*'|::DECIMAL\(\d+,\d+\)|::\w+|-?\w+|\S/g;
const INTEGERS = ['SMALLINT', 'INTEGER', 'BIGINT'];

/** Undefined unless the SQL is made only of `$n`, `$n*`, plain constants, the kernel's own functions and simple casts. */
export function compileFormula(sql: string, types: readonly string[]): Formula | undefined {
  const tokens = sql.match(TOKEN) ?? [];
  const holes = types.map((type, at): Formula => ({ type, compute: (values) => values[at] ?? null }));
  let at = 0;
  const take = (token: string): boolean => tokens[at] === token && ++at > 0;

  const primary = (): Formula | undefined => {
    const token = tokens[at++] ?? '';
    if (/^\$\d+$/.test(token)) return holes[Number(token.slice(1)) - 1];
    if (/^'.*'$/.test(token)) return constant('VARCHAR', token.slice(1, -1));
    if (token.startsWith('decode(')) return constant('VARCHAR', Buffer.from(token.slice(14, -3), 'hex').toString());
    if (/^-?\d{1,9}$/.test(token)) return constant('INTEGER', BigInt(token));
    if (!take('(')) return undefined;
    const args: (Formula | undefined)[] = [];
    do {
      const from = /^\$(\d+)\*$/.exec(tokens[at] ?? '')?.[1];
      if (from) at++;
      args.push(...(from ? holes.slice(Number(from) - 1) : [term()]));
    } while (take(','));
    return take(')') && args.every((arg) => arg !== undefined) ? called(token, args) : undefined;
  };
  const term = (): Formula | undefined => {
    let formula = primary();
    while (formula && tokens[at]?.startsWith('::')) formula = converted(formula, present(tokens[at++]).slice(2));
    return formula;
  };

  const formula = term();
  return at === tokens.length ? formula : undefined;
}

const constant = (type: string, value: Value): Formula => ({ type, compute: () => value });

function called(name: string, args: readonly Formula[]): (Formula & { readonly name: string }) | undefined {
  const found = evaluator().findFunction(
    name,
    args.map(({ type }) => type),
  );
  if (!found) return undefined;
  const { type, call } = found;
  const [a, b] = args.map(({ compute }) => compute);
  // The usual two are written out, since a long list makes a call for each constant.
  if (a && !b) return { name, type, compute: (values) => call(a(values)) };
  if (a && b && args.length === 2) return { name, type, compute: (values) => call(a(values), b(values)) };
  return { name, type, compute: (values) => call(...args.map((arg) => arg.compute(values))) };
}

/** DuckDB's casts, as far as they keep a number's value or only spell a value as it is held. */
function converted(formula: Formula & { readonly name?: string }, type: string): Formula | undefined {
  const { type: from, compute, name = '' } = formula;
  const rank = INTEGERS.indexOf(from);
  const isWider = (rank >= 0 && INTEGERS.indexOf(type) > rank) || (from === 'REAL' && type === 'DOUBLE');
  if (from === type || isWider) return { type, compute };
  if (type === 'VARCHAR' && (rank >= 0 || from === 'BOOLEAN' || from === 'UUID'))
    return { type, compute: (values) => compute(values)?.toString() ?? null };
  if (rank >= 0 && (type === 'REAL' || type === 'DOUBLE')) return called(`pg_to_${type.toLowerCase()}`, [formula]);
  const [, precision, scale] = /^DECIMAL\((\d+),(\d+)\)$/.exec(type) ?? [];
  if (!precision || !(rank >= 0 || from.startsWith('DECIMAL'))) return undefined;
  const [, ownPrecision, ownScale] = /^DECIMAL\((\d+),(\d+)\)$/.exec(from) ?? [];
  const places = Number(scale) - Number(ownScale);
  // These two functions have checked the precision already.
  if (places === 0 && /^pg_(read|to)_decimal_/.test(name)) return { type, compute };
  if (places >= 0 && Number(ownPrecision) + places <= Number(precision)) {
    const unit = 10n ** BigInt(places);
    const widened = (digits: Value): Value => (digits === null ? null : BigInt(digits) * unit);
    return { type, compute: (values) => widened(compute(values)) };
  }
  const fitted = called(`pg_to_decimal_38_${scale}`, [formula, constant('INTEGER', BigInt(precision))]);
  return fitted && { type, compute: fitted.compute };
}

/** All that a formula's SQL can take from a type. One that users define may keep its name and change its codec. */
export const keyOfType = (type: SqlType): string =>
  typeName(type) + (descriptionOf(type).codec ?? '') + fieldsKey(type);

/** There is one for each pair of types, and each holds a little of the kernel's memory. */
const MOST_KEPT = 1000;

/** Compiled formulas, by a key that decides their SQL and types. */
export class Formulas {
  readonly #kept = new Map<string, Formula | undefined>();

  find(key: string, compile: () => Formula | undefined): Formula | undefined {
    const kept = this.#kept.get(key);
    if (kept || this.#kept.has(key)) return kept;
    if (this.#kept.size >= MOST_KEPT) this.#kept.clear();
    const formula = compile();
    this.#kept.set(key, formula);
    return formula;
  }
}

/** For SQL that is known to compile. It is compiled at the first call. */
export function kernelFunction<Result = bigint>(sql: string, ...types: string[]): (...values: Value[]) => Result {
  let formula: Formula | undefined;
  return (...values) => {
    formula ??= present(compileFormula(sql, types), sql);
    return formula.compute(values) as Result;
  };
}
