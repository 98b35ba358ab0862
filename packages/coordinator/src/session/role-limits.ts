// The limits that an admin has set for a role or a database. A session may lower them, and only an admin's may raise them.
import type { Catalog, Database, ParameterDefault, Role } from '@colonnade/catalog';
import { ColonnadeError, type node, parseDuration, parseSize } from '@colonnade/protocol';
import type { NameContext } from './contexts.ts';

export const PRIORITIES: Readonly<Record<string, number>> = { low: 1, normal: 5, high: 25 };
const NORMAL = 5;
const LEAST_MEMORY = 16 * 2 ** 20;

function wholeNumber(name: string, text: string, least: number, most: number, hint = ''): number {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new ColonnadeError('22023', `invalid value for parameter "${name}": "${text}"`, {
    hint: `Write ${hint}a number from ${least} to ${most}.`,
  });
}

function parseMemory(text: string): number {
  const bytes = parseSize(text);
  if (bytes === 0 || bytes >= LEAST_MEMORY) return bytes;
  throw new ColonnadeError('22023', `invalid value for parameter "query_memory": ${text} is less than 16MB`);
}

function parsePriority(text: string): number {
  const named = Object.entries(PRIORITIES).find(([name]) => name === text.toLowerCase());
  return named?.[1] ?? wholeNumber('priority', text, 1, 100, 'low, normal, high or ');
}

/** By the parameter's name, each with its key in a session's settings. Zero is no limit. */
export const LIMITS = {
  max_running_queries: {
    key: 'maxRunningQueries',
    parse: (text: string): number => wholeNumber('max_running_queries', text, 0, 10_000),
  },
  query_memory: { key: 'queryMemory', parse: parseMemory },
  statement_timeout: { key: 'statementTimeoutMs', parse: (text: string): number => parseDuration(text) },
  priority: { key: 'priority', parse: parsePriority },
} as const;

export type LimitName = keyof typeof LIMITS;
type Limits = Readonly<Record<(typeof LIMITS)[LimitName]['key'], number>>;

export const isLimit = (name: string): name is LimitName => Object.hasOwn(LIMITS, name);

const NONE: Limits = { maxRunningQueries: 0, queryMemory: 0, statementTimeoutMs: 0, priority: NORMAL };
const known = new WeakMap<Catalog['parameterDefaults'], Map<string, Limits>>();

/** In the order in which they apply: a role's own after its database's, and those for both after either. */
export function defaultsFor({ parameterDefaults }: Catalog, user: Role, database: Database): ParameterDefault[] {
  const rank = (one: ParameterDefault): number => (one.role ? 2 : 0) + (one.database ? 1 : 0);
  return [...parameterDefaults.values()]
    .filter((one) => (one.role ?? user.id) === user.id && (one.database ?? database.id) === database.id)
    .sort((a, b) => rank(a) - rank(b));
}

export function imposedOn(catalog: Catalog, user: Role, database: Database): Limits {
  if (catalog.parameterDefaults.size === 0) return NONE;
  const byWho = known.get(catalog.parameterDefaults) ?? new Map<string, Limits>();
  const who = `${user.id} ${database.id}`;
  const before = byWho.get(who);
  if (before) return before;
  const limits = { ...NONE };
  for (const { name, values, imposed } of defaultsFor(catalog, user, database))
    if (imposed && isLimit(name)) limits[LIMITS[name].key] = LIMITS[name].parse(values[0] ?? '');
  known.set(catalog.parameterDefaults, byWho.set(who, limits));
  return limits;
}

export const lowerOf = (a: number, b: number): number => (a && b ? Math.min(a, b) : a || b);

/** What holds for a statement. */
export function limitOf(context: NameContext, key: keyof Limits): number {
  const { authority, database, settings, askedBy: user = context.user } = context;
  const [imposed, own] = [imposedOn(authority, user, database)[key], settings[key]];
  return own === undefined ? imposed : user.admin ? own : lowerOf(own, imposed);
}

export function shareOf(context: NameContext): node.Share {
  return {
    role: (context.askedBy ?? context.user).id,
    weight: limitOf(context, 'priority'),
    mostRunning: limitOf(context, 'maxRunningQueries') || undefined,
    memory: limitOf(context, 'queryMemory') || undefined,
  };
}
