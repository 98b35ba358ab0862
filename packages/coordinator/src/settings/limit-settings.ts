// The parameters that are limits too.
import { ColonnadeError } from '@colonnade/protocol';
import { imposedOn, LIMITS, type LimitName, limitOf, lowerOf, PRIORITIES } from '../session/role-limits.ts';
import type { Setting, SettingContext } from './setting.ts';
import { integer, MILLISECONDS, single } from './value-types.ts';

function limit(name: LimitName, rest: Pick<Setting, 'show' | 'type'>): Setting {
  const { key, parse } = LIMITS[name];
  return { name, ...rest, change: { key, parse: (_, values) => parse(single(values)) } };
}

export const LIMIT_SETTINGS: readonly Setting[] = [
  limit('statement_timeout', {
    type: MILLISECONDS,
    show({ authority, user, database, session, settings, services }) {
      // A session has started with its limit.
      const imposed = session || user.admin ? 0 : imposedOn(authority, user, database).statementTimeoutMs;
      return String(lowerOf(settings.statementTimeoutMs ?? services.statementTimeoutMs, imposed));
    },
  }),
  limit('max_running_queries', {
    type: integer(0, 10_000),
    show: (context) => String(limitOf(context, 'maxRunningQueries')),
  }),
  limit('query_memory', {
    type: integer(0, undefined, 'kB'),
    show: (context) => String(Math.ceil(limitOf(context, 'queryMemory') / 1024)),
  }),
  limit('priority', {
    show(context) {
      const weight = limitOf(context, 'priority');
      return Object.keys(PRIORITIES).find((name) => PRIORITIES[name] === weight) ?? String(weight);
    },
  }),
];

/** Throws if the value is above the user's limit. Tools such as pg_dump ask for no timeout, and get the longest. */
export function allowedValue({ authority, user, database }: SettingContext, name: LimitName, value: number): number {
  if (user.admin) return value;
  const allowed = lowerOf(value, imposedOn(authority, user, database)[LIMITS[name].key]);
  if (allowed === value || (name === 'statement_timeout' && value === 0)) return allowed;
  throw limitRefused(name);
}

export function limitRefused(name: string): ColonnadeError {
  return new ColonnadeError('42501', `permission denied to raise parameter "${name}"`, {
    hint: 'Only an admin can, with ALTER ROLE … SET.',
  });
}
