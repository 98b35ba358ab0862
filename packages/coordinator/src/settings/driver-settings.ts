// The parameters that PostgreSQL's drivers set and show. One that has a fixed value can be set to that value alone.

import { ColonnadeError, unsupported } from '@colonnade/protocol';
import type { NameContext } from '../session/contexts.ts';
import { requireSession, type SessionSettings } from '../session/session.ts';
import type { Result, StatementOf } from '../statements/result.ts';
import type { Setting, SettingContext } from './setting.ts';

/** The release of PostgreSQL whose protocol and catalogs clients should expect. */
const POSTGRES_MAJOR = 15;
const MAX_NAME = 63;
const QUIET_LEVELS = ['warning', 'error'];
const LEVELS = ['debug5', 'debug4', 'debug3', 'debug2', 'debug1', 'debug', 'log', 'notice', ...QUIET_LEVELS];

const FIXED = {
  DateStyle: { value: 'ISO, MDY', spellings: /^(iso|mdy|us)(\s*,\s*(iso|mdy|us))?$/i },
  IntervalStyle: { value: 'postgres', spellings: /^postgres$/i },
  standard_conforming_strings: { value: 'on', spellings: /^(on|true|yes|1)$/i },
  password_encryption: { value: 'scram-sha-256', spellings: /^scram-sha-256$/i },
  bytea_output: { value: 'hex', spellings: /^hex$/i },
};

const CONSTANTS = {
  server_version_num: `${POSTGRES_MAJOR}0000`,
  server_encoding: 'UTF8',
  integer_datetimes: 'on',
  lc_collate: 'C.UTF-8',
  lc_ctype: 'C.UTF-8',
  in_hot_standby: 'off',
  max_identifier_length: String(MAX_NAME),
};

const onOrOff = (value: boolean | undefined): string => (value ? 'on' : 'off');
export const serverVersion = (version: string): string => `${POSTGRES_MAJOR}.0 (Colonnade ${version})`;

export function isolationName(isolation: SessionSettings['isolation']): string {
  return isolation === 'readCommitted' ? 'read committed' : 'repeatable read';
}

/** `choose` is given the value in lower case, and gives undefined for one that we would not honour. */
function choice(
  name: string,
  key: keyof SessionSettings | undefined,
  show: Setting['show'],
  choose: (value: string) => unknown,
): Setting {
  const parse = (context: SettingContext, values: readonly string[]): unknown => {
    const chosen = choose(values.join(', ').toLowerCase());
    if (chosen !== undefined) return chosen;
    throw unsupported(`the value "${values.join(', ')}" of parameter "${name}"`, {
      hint: `It is now "${show(context)}".`,
    });
  };
  return { name, show, change: { key, parse } };
}

function among<T>(choices: Readonly<Record<string, T>>): (value: string) => T | undefined {
  return (value) => (Object.hasOwn(choices, value) ? choices[value] : undefined);
}

export const DRIVER_SETTINGS: readonly Setting[] = [
  ...Object.entries(CONSTANTS).map(([name, value]) => ({ name, show: () => value })),
  ...Object.entries(FIXED).map(([name, { value, spellings }]) =>
    choice(
      name,
      undefined,
      () => value,
      (given) => spellings.test(given) || undefined,
    ),
  ),
  { name: 'server_version', show: ({ services }) => serverVersion(services.version) },
  { name: 'is_superuser', unlisted: true, show: ({ rights }) => onOrOff(rights.admin) },
  {
    name: 'transaction_read_only',
    show: ({ session, settings }) => onOrOff(session?.block?.readOnly ?? settings.readOnly),
  },
  {
    name: 'application_name',
    show: ({ settings }) => settings.applicationName ?? '',
    change: { key: 'applicationName', parse: (_, values) => applicationName(values) },
  },
  // SQL_ASCII asks for no conversion.
  choice(
    'client_encoding',
    'encoding',
    ({ settings }) => settings.encoding ?? 'UTF8',
    (value) => among({ utf8: 'UTF8', unicode: 'UTF8', sqlascii: 'SQL_ASCII' })(value.replaceAll(/[^a-z0-9]/g, '')),
  ),
  // Every value above zero asks for the shortest text that is exact.
  choice(
    'extra_float_digits',
    'floatDigits',
    ({ settings }) => String(settings.floatDigits ?? 1),
    among({ 1: 1, 2: 2, 3: 3 }),
  ),
  choice(
    'client_min_messages',
    'messageLevel',
    ({ settings }) => settings.messageLevel ?? 'notice',
    (value) => LEVELS.find((level) => level === value),
  ),
  choice(
    'default_transaction_isolation',
    'isolation',
    ({ settings }) => isolationName(settings.isolation),
    among({
      'read uncommitted': 'readCommitted',
      'read committed': 'readCommitted',
      'repeatable read': 'repeatableRead',
    }),
  ),
  choice(
    'default_transaction_read_only',
    'readOnly',
    ({ settings }) => onOrOff(settings.readOnly),
    among({ on: true, true: true, yes: true, 1: true, off: false, false: false, no: false, 0: false }),
  ),
];

function applicationName([name = '', another]: readonly string[]): string {
  if (another !== undefined) throw new ColonnadeError('22023', 'this parameter takes only one value');
  return name.slice(0, MAX_NAME).replaceAll(/[^ -~]/g, '?');
}

export function setDefaultModes(context: NameContext, { isolation, readOnly }: StatementOf<'setDefaultModes'>): Result {
  requireSession(context.session, 'SET').change((settings) => ({
    ...settings,
    isolation: isolation ?? settings.isolation,
    readOnly: readOnly ?? settings.readOnly,
  }));
  return { tag: 'SET' };
}

export function wantsNotices({ messageLevel = 'notice' }: SessionSettings): boolean {
  return !QUIET_LEVELS.includes(messageLevel);
}

/** What the PostgreSQL protocol tells a client once, when it has logged in. */
export function constantParameters(version: string, user: { name: string; admin: boolean }): Record<string, string> {
  return {
    server_version: serverVersion(version),
    server_encoding: CONSTANTS.server_encoding,
    integer_datetimes: CONSTANTS.integer_datetimes,
    DateStyle: FIXED.DateStyle.value,
    IntervalStyle: FIXED.IntervalStyle.value,
    standard_conforming_strings: FIXED.standard_conforming_strings.value,
    session_authorization: user.name,
    is_superuser: onOrOff(user.admin),
    in_hot_standby: CONSTANTS.in_hot_standby,
  };
}

/** What it tells a client again whenever it changes. */
export function changingParameters(settings: SessionSettings): Record<string, string> {
  return {
    application_name: settings.applicationName ?? '',
    client_encoding: settings.encoding ?? 'UTF8',
    default_transaction_read_only: onOrOff(settings.readOnly),
    TimeZone: settings.timeZone ?? 'UTC',
  };
}
