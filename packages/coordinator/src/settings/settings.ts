import { Rights } from '@colonnade/catalog';
import { ColonnadeError, parseDuration, unsupported } from '@colonnade/protocol';
import { isPostgresSetting, parseIdentifiers, quoteIfNeeded, zoneSetting } from '@colonnade/sql';
import { requireRole } from '../names/lookup.ts';
import { searchPathNames } from '../names/search-path.ts';
import type { DefinitionContext } from '../session/contexts.ts';
import { isLimit } from '../session/role-limits.ts';
import { requireSession, type SessionSettings } from '../session/session.ts';
import { type Result, type StatementOf, textResult } from '../statements/result.ts';
import { MAX_COLUMNS } from '../tables/columns.ts';
import { DRIVER_SETTINGS, isolationName } from './driver-settings.ts';
import { customSetting, INERT_SETTINGS } from './inert-settings.ts';
import { allowedValue, LIMIT_SETTINGS } from './limit-settings.ts';
import type { Setting, SettingContext } from './setting.ts';
import { MILLISECONDS, single, withUnit } from './value-types.ts';

const MAX_CUSTOM = 1000;
const MAX_CUSTOM_LENGTH = 2 ** 16;

const SETTINGS: readonly Setting[] = [
  {
    name: 'search_path',
    show: (context) => searchPathNames(context).map(quoteIfNeeded).join(', '),
    change: { key: 'searchPath', parse: (_, names) => names },
  },
  {
    name: 'session_authorization',
    unlisted: true,
    show: ({ user }) => user.name,
    change: {
      key: 'user',
      parse(context, values) {
        const { user, settings } = context;
        if (settings.user === undefined && single(values) === user.name) return undefined;
        const { id } = requireRole(context, single(values));
        // Each statement checks that whoever has set it is still an admin.
        if (user.admin || settings.user !== undefined) return id;
        throw new ColonnadeError('42501', 'permission denied to set session authorization');
      },
    },
  },
  {
    name: 'role',
    unlisted: true,
    show: ({ settings: { role }, authority }) => (role !== undefined && authority.roles.get(role)?.name) || 'none',
    change: {
      key: 'role',
      parse(context, values) {
        if (single(values) === 'none') return undefined;
        const { id, name } = requireRole(context, single(values));
        if (new Rights(context.authority, context.user).isMemberOf(id)) return id;
        throw new ColonnadeError('42501', `permission denied to set role "${name}"`);
      },
    },
  },
  {
    name: 'TimeZone',
    show: ({ settings }) => settings.timeZone ?? 'UTC',
    change: { key: 'timeZone', parse: (_, values) => zoneSetting(single(values)) },
  },
  ...LIMIT_SETTINGS,
  {
    name: 'idle_in_transaction_session_timeout',
    type: MILLISECONDS,
    show: ({ session, settings }) =>
      String(settings.idleTimeoutMs ?? requireSession(session, 'this parameter').defaultIdleTimeoutMs),
    change: { key: 'idleTimeoutMs', parse: (_, values) => parseDuration(single(values)) },
  },
  {
    name: 'transaction_isolation',
    show: ({ session, settings }) => isolationName(session?.block?.isolation ?? settings.isolation),
  },
  { name: 'max_index_keys', show: () => String(MAX_COLUMNS) },
  ...DRIVER_SETTINGS,
  ...INERT_SETTINGS,
];

const BY_NAME = new Map(SETTINGS.map((setting) => [setting.name.toLowerCase(), setting]));
const CUSTOM_NAME = /^[a-z_\P{ASCII}][\w$\P{ASCII}]*(\.[a-z_\P{ASCII}][\w$\P{ASCII}]*)+$/u;

export function set(context: SettingContext & DefinitionContext, { name, values, local }: StatementOf<'set'>): Result {
  const session = requireSession(context.session, 'SET');
  if (name === 'all') session.change(({ role, user }) => ({ ...session.defaults, role, user }));
  else {
    const change = changeOf(context, name, values);
    if (local && !session.block) context.notices.push('SET LOCAL can only be used in transaction blocks');
    else session.change(change, local);
  }
  if (name === 'synchronize_seqscans' && values[0] === 'off' && !context.rights.admin)
    context.notices.push(`a dump by "${context.actor.name}" leaves out all that this user may not use`);
  return { tag: values.length > 0 ? 'SET' : 'RESET' };
}

/** Gives the new value. With none, the parameter is reset. */
export function setConfig(context: SettingContext, written: string, value: string | null, local: boolean): string {
  const name = written.toLowerCase();
  const isList = name === 'search_path' && value?.trim();
  const values = value === null ? [] : isList ? parseIdentifiers(value) : [value];
  const change = changeOf(context, name, values);
  const emptied = name === 'search_path' && value?.trim() === '';
  const session = requireSession(context.session, 'set_config');
  session.change(emptied ? (settings) => ({ ...settings, searchPath: [] }) : change, local);
  return presentValue(context, name) ?? '';
}

function changeOf(
  context: SettingContext,
  name: string,
  values: readonly string[],
): (settings: SessionSettings) => SessionSettings {
  const { defaults, customNames } = requireSession(context.session, 'SET');
  if (name === 'transaction_isolation' || name === 'transaction_read_only')
    throw unsupported(`setting "${name}"`, { hint: 'Use SET TRANSACTION.' });
  if (name.includes('.')) addCustom(customNames, name, values);
  const { change, adminOnly } = settingNamed(context, name);
  if (!change) throw new ColonnadeError('55P02', `parameter "${name}" cannot be changed`);
  if (adminOnly && !context.rights.admin)
    throw new ColonnadeError('42501', `permission denied to set parameter "${name}"`);
  const { key, parse } = change;
  const initial = key === 'others' ? defaults.others?.get(name) : key && defaults[key];
  const given = values.length > 0 ? parse(context, values) : initial;
  const value = isLimit(name) && values.length > 0 ? allowedValue(context, name, given as number) : given;
  if (key === 'user') return (settings) => ({ ...settings, user: value as number | undefined, role: undefined });
  if (key !== 'others') return (settings) => (key ? { ...settings, [key]: value } : settings);
  return (settings) => ({ ...settings, others: new Map(settings.others).set(name, value as string | undefined) });
}

/** Throws unless SET would take it. The session does not change. */
export function checkSetting(context: SettingContext, name: string, values: readonly string[]): void {
  if (name.includes('.')) addCustom(new Set(), name, values);
  const { change, adminOnly } = name.includes('.') ? customSetting(name) : settingNamed(context, name);
  if (!change) throw new ColonnadeError('55P02', `parameter "${name}" cannot be changed`);
  if (adminOnly && !context.rights.admin)
    throw new ColonnadeError('42501', `permission denied to set parameter "${name}"`);
  if (values.length === 0) return;
  const value = change.parse(context, values);
  if (isLimit(name)) allowedValue(context, name, value as number);
}

/** For a value that has passed `checkSetting`. Only refusals and the choice of a role look at the context. */
export function withSetting(settings: SessionSettings, name: string, values: readonly string[]): SessionSettings {
  const { change } = (name.includes('.') ? customSetting(name) : BY_NAME.get(name)) ?? {};
  if (!change?.key) return settings;
  const value = change.parse({} as SettingContext, values);
  if (change.key !== 'others') return { ...settings, [change.key]: value };
  return { ...settings, others: new Map(settings.others).set(name, value as string | undefined) };
}

function addCustom(known: Set<string>, name: string, [value = '']: readonly string[]): void {
  if ((known.size >= MAX_CUSTOM && !known.has(name)) || name.length + value.length > MAX_CUSTOM_LENGTH)
    throw new ColonnadeError(
      '54000',
      `a session can have ${MAX_CUSTOM} custom parameters of ${MAX_CUSTOM_LENGTH} characters`,
    );
  if (!CUSTOM_NAME.test(name)) throw new ColonnadeError('42602', `invalid configuration parameter name "${name}"`);
  known.add(name);
}

export function show(context: SettingContext, name: string): Result {
  const setting = settingNamed(context, name);
  return textResult(context, 'SHOW', setting.name, [withUnit(setting.type, setting.show(context))]);
}

export const shownName = (name: string): string => BY_NAME.get(name)?.name ?? name;

const readBy = new WeakMap<SettingContext, Set<string>>();

/** Whether the statement has been bound with the parameter's value. */
export const hasReadSetting = (context: SettingContext, name: string): boolean =>
  readBy.get(context)?.has(name) ?? false;

export function currentSetting(context: SettingContext, name: string): string | undefined {
  readBy.set(context, (readBy.get(context) ?? new Set<string>()).add(name.toLowerCase()));
  return presentValue(context, name);
}

/** It sees what `set_config` has done earlier in the statement. */
function presentValue(context: SettingContext, name: string): string | undefined {
  const setting = findSetting(context, name.toLowerCase());
  return setting && withUnit(setting.type, setting.show(under(context, context.session?.settings ?? {})));
}

export function under<Context extends object>(context: Context, settings: SessionSettings): Context {
  return Object.create(context, { settings: { value: settings } });
}

/** Outside a session, those that only a session has are left out. */
export function listedSettings({ session }: SettingContext): Setting[] {
  return SETTINGS.filter(
    ({ name, unlisted }) => !unlisted && (session || name !== 'idle_in_transaction_session_timeout'),
  ).sort((a, b) => (a.name.toLowerCase() < b.name.toLowerCase() ? -1 : 1));
}

function findSetting({ session }: SettingContext, name: string): Setting | undefined {
  return session?.customNames.has(name) ? customSetting(name) : BY_NAME.get(name);
}

function settingNamed(context: SettingContext, name: string): Setting {
  const setting = findSetting(context, name);
  if (setting) return setting;
  const hint = 'SHOW ALL lists the parameters.';
  if (isPostgresSetting(name)) throw unsupported(`parameter "${name}"`, { hint });
  throw new ColonnadeError('42704', `unrecognized configuration parameter "${name}"`, { hint });
}
