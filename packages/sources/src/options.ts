// The OPTIONS of servers, user mappings, foreign tables and their columns.
import { isIPv6 } from 'node:net';
import type { Options } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { OptionChange } from '@colonnade/sql';

/** Says what the value must be, if it is not that. */
export type OptionRule = (value: string) => string | undefined;
export type OptionRules = Readonly<Record<string, OptionRule>>;

export const anyText: OptionRule = () => undefined;
export const someText: OptionRule = (value) => (value === '' ? 'a text that is not empty' : undefined);

export const oneOf =
  (...words: string[]): OptionRule =>
  (value) =>
    words.includes(value) ? undefined : `one of ${words.join(', ')}`;

export const upTo =
  (most: number): OptionRule =>
  (value) =>
    /^\d+$/.test(value) && Number(value) >= 1 && Number(value) <= most ? undefined : `a whole number from 1 to ${most}`;

export const seconds = upTo(1_000_000);

export const httpUrl: OptionRule = (value) =>
  /^https?:\/\/[^/@?#\s]+(\/[^?#\s]*)?$/.test(value) && URL.canParse(value)
    ? undefined
    : 'an http or https URL with no login';

const SSL_MODES = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'] as const;
export type SslMode = (typeof SSL_MODES)[number];

/** Those of libpq. */
export const CONNECTION_OPTIONS: OptionRules = {
  host: (value) => (/^[\w.-]+$/.test(value) || isIPv6(value) ? undefined : 'one host name or IP address'),
  port: upTo(65_535),
  dbname: someText,
  sslmode: oneOf(...SSL_MODES),
  sslrootcert: (value) =>
    value.includes('-----BEGIN CERTIFICATE-----') ? undefined : 'the PEM text of a certificate, not the name of a file',
  connect_timeout: seconds,
};

export const SERVER_OPTIONS: OptionRules = { ...CONNECTION_OPTIONS, read_timeout: seconds };
export const COLUMN_OPTIONS: OptionRules = { column_name: someText };

export interface MappingNames {
  readonly user: string;
  readonly password: string;
  /** If there are any, what is sealed is a JSON object of these and the password, by their names. */
  readonly secrets?: readonly string[];
}

export const mappingOptions = ({ user, password, secrets = [] }: MappingNames): OptionRules => ({
  [user]: someText,
  [password]: anyText,
  ...Object.fromEntries(secrets.map((name) => [name, someText])),
});

/** The secret options of a user mapping, from the text that was sealed. */
export function secretsIn(text: string | undefined, { password, secrets }: MappingNames): Options {
  return text === undefined ? {} : secrets ? (JSON.parse(text) as Options) : { [password]: text };
}

/** The text to seal, if the options have a secret. */
export function secretText(options: Options, { password, secrets }: MappingNames): string | undefined {
  if (!secrets) return options[password];
  const given = Object.entries(options).filter(([name]) => name === password || secrets.includes(name));
  return given.length > 0 ? JSON.stringify(Object.fromEntries(given)) : undefined;
}

export const LOGIN_NAMES: MappingNames = { user: 'user', password: 'password' };
export const MAPPING_OPTIONS = mappingOptions(LOGIN_NAMES);

/** No error shows a value, which may be a secret. */
export function checkOption(rules: OptionRules, name: string, value: string): void {
  if (!Object.hasOwn(rules, name)) {
    throw new ColonnadeError('HV00D', `invalid option "${name}"`, {
      hint: `Valid options in this context are: ${Object.keys(rules).join(', ')}.`,
    });
  }
  const wanted = rules[name]?.(value);
  if (wanted) throw new ColonnadeError('22023', `the option "${name}" must be ${wanted}`);
}

export function changeOptions(options: Options, changes: readonly OptionChange[], rules: OptionRules): Options {
  const changed = new Map(Object.entries(options));
  for (const change of changes) {
    const { name, action } = change;
    if (action !== 'drop') checkOption(rules, name, change.value);
    if (action === 'add' && changed.has(name))
      throw new ColonnadeError('42710', `option "${name}" provided more than once`);
    if (action !== 'add' && !changed.has(name)) throw new ColonnadeError('42704', `option "${name}" not found`);
    if (action === 'drop') changed.delete(name);
    else changed.set(name, change.value);
  }
  return Object.fromEntries(changed);
}
