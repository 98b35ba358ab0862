import { Rights } from '@colonnade/catalog';
import { ColonnadeError, parseDuration, present, unsupported } from '@colonnade/protocol';
import { isPostgresSetting, quoteIfNeeded, zoneSetting } from '@colonnade/sql';
import { requireRole } from '../names/lookup.ts';
import { searchPathNames } from '../names/search-path.ts';
import type { DefinitionContext } from '../session/contexts.ts';
import { requireSession } from '../session/session.ts';
import { type Result, type StatementOf, textResult } from '../statements/result.ts';
import { MAX_COLUMNS } from '../tables/columns.ts';
import { DRIVER_SETTINGS, isolationName, type Setting, type SettingContext } from './driver-settings.ts';

const SETTINGS: readonly Setting[] = [
  {
    name: 'search_path',
    show: (context) => searchPathNames(context).map(quoteIfNeeded).join(', '),
    change: { key: 'searchPath', parse: (_, names) => names },
  },
  {
    name: 'role',
    show: ({ settings, actor }) => (settings.role === undefined ? 'none' : actor.name),
    change: {
      key: 'role',
      parse(context, values) {
        if (single(values) === 'none') return undefined;
        const { id, name } = requireRole(context, single(values));
        if (new Rights(context.authority, context.user).actsAs(id)) return id;
        throw new ColonnadeError('42501', `permission denied to set role "${name}"`);
      },
    },
  },
  {
    name: 'TimeZone',
    show: ({ environment }) => environment.timeZone,
    change: { key: 'timeZone', parse: (_, values) => zoneSetting(single(values)) },
  },
  {
    name: 'statement_timeout',
    show: ({ settings, services }) => `${settings.statementTimeoutMs ?? services.statementTimeoutMs}ms`,
    change: { key: 'statementTimeoutMs', parse: (_, values) => parseDuration(single(values)) },
  },
  {
    name: 'idle_in_transaction_session_timeout',
    show: ({ session }) => `${requireSession(session, 'this parameter').idleTimeoutMs}ms`,
    change: { key: 'idleTimeoutMs', parse: (_, values) => parseDuration(single(values)) },
  },
  {
    name: 'transaction_isolation',
    show: ({ session, settings }) => isolationName(session?.block?.isolation ?? settings.isolation),
  },
  { name: 'max_index_keys', show: () => String(MAX_COLUMNS) },
  ...DRIVER_SETTINGS,
];

const SET_OTHERWISE = new Map([
  ['session_authorization', 'SET ROLE'],
  ['transaction_isolation', 'SET TRANSACTION'],
  ['transaction_read_only', 'SET TRANSACTION'],
]);

export function set(context: SettingContext & DefinitionContext, { name, values, local }: StatementOf<'set'>): Result {
  const session = requireSession(context.session, 'SET');
  if (name === 'all') session.change(({ role }) => ({ ...session.defaults, role }));
  else {
    if (name.includes('.')) throw unsupported(`the custom parameter "${name}"`);
    if (SET_OTHERWISE.has(name)) throw unsupported(`setting "${name}"`, { hint: `Use ${SET_OTHERWISE.get(name)}.` });
    const { change } = settingNamed(name);
    if (!change) throw new ColonnadeError('55P02', `parameter "${name}" cannot be changed`);
    const { key, parse } = change;
    const value = values.length > 0 ? parse(context, values) : key && session.defaults[key];
    if (local && !session.block) context.notices.push('SET LOCAL can only be used in transaction blocks');
    else if (key) session.change((settings) => ({ ...settings, [key]: value }), local);
  }
  return { tag: values.length > 0 ? 'SET' : 'RESET' };
}

export function show(context: SettingContext, statement: StatementOf<'show'>): Result {
  const setting = settingNamed(statement.name);
  return textResult(context, 'SHOW', setting.name, [setting.show(context)]);
}

export function shownName({ name }: StatementOf<'show'>): string {
  return settingNamed(name).name;
}

/** Outside a session, those that only a session has are left out. */
export function settingsOf(context: SettingContext): { name: string; setting: string }[] {
  return SETTINGS.filter(({ name }) => context.session || name !== 'idle_in_transaction_session_timeout').map(
    ({ name, show }) => ({ name, setting: show(context) }),
  );
}

function settingNamed(name: string): Setting {
  const setting = SETTINGS.find((candidate) => candidate.name.toLowerCase() === name.toLowerCase());
  if (setting) return setting;
  const hint = `The parameters are ${SETTINGS.map((known) => known.name).join(', ')}.`;
  if (name === 'all') throw unsupported('SHOW ALL', { hint: 'Query pg_settings.' });
  if (isPostgresSetting(name)) throw unsupported(`parameter "${name}"`, { hint });
  throw new ColonnadeError('42704', `unrecognized configuration parameter "${name}"`, { hint });
}

function single(values: readonly string[]): string {
  if (values.length > 1) throw new ColonnadeError('22023', 'this parameter takes only one value');
  return present(values[0]);
}
