import { isIP } from 'node:net';
import { availableParallelism, networkInterfaces, totalmem } from 'node:os';
import type { EtcdCompaction } from '@colonnade/log';
import {
  ColonnadeError,
  DEFAULT_PORT,
  formatAddress,
  type node,
  parseAddress,
  parseDuration,
  parseSize,
} from '@colonnade/protocol';

const MB = 2 ** 20;
const WILDCARDS = ['0.0.0.0', '::'];

export type SettingTexts = Readonly<Record<string, string>>;

interface Definition<T> {
  /** `text` gives the value of another setting. */
  fallback(text: (name: string) => string): string;
  parse(text: string): T;
}

const define = <T>(fallback: Definition<T>['fallback'], parse: Definition<T>['parse']): Definition<T> => ({
  fallback,
  parse,
});

function wholeNumber(text: string, max: number): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= max) return Number(text);
  throw new ColonnadeError('22023', `"${text}" is not a whole number from 1 to ${max}`);
}

function memorySize(text: string): number {
  if (parseSize(text) >= 64 * MB) return parseSize(text);
  throw new ColonnadeError('22023', `${text} is less than 64MB`);
}

function inlineSize(text: string): number {
  if (parseSize(text) <= MB / 4) return parseSize(text);
  throw new ColonnadeError('22023', `${text} is more than 256kB`);
}

/** A query of the history holds all of it in memory. */
function historySize(text: string): number {
  if (parseSize(text) <= 256 * MB) return parseSize(text);
  throw new ColonnadeError('22023', `${text} is more than 256MB`);
}

function host(text: string): string {
  if (isIP(text) !== 0 || /^[a-z0-9]([\w.-]*[a-z0-9])?$/i.test(text)) return text;
  throw new ColonnadeError('22023', `"${text}" is not an IP address or a host name`);
}

function advertisedHost(text: string): string {
  if (!WILDCARDS.includes(text)) return host(text);
  throw new ColonnadeError('22023', `other machines cannot connect to ${text}`);
}

function etcdCompaction(text: string): EtcdCompaction {
  if (text === 'auto' || text === 'on' || text === 'off') return text;
  throw new ColonnadeError('22023', `"${text}" is not auto, on or off`);
}

function parseContact(text: string): node.NodeAddress | undefined {
  if (text === '') return undefined;
  const [name, address, ...rest] = text.split('@');
  if (name && address && rest.length === 0) return { name, address: formatAddress(parseAddress(address)) };
  throw new ColonnadeError('22023', `"${text}" does not name a node and its address`, {
    hint: 'Write name@host:port.',
  });
}

export function formatContact({ name, address }: node.NodeAddress): string {
  return `${name}@${address}`;
}

/** A node that listens everywhere is known by this machine's first address. */
function hostBehind(listenaddr: string): string {
  if (!WILDCARDS.includes(listenaddr)) return listenaddr;
  const addresses = Object.values(networkInterfaces()).flat();
  return addresses.find((address) => address?.family === 'IPv4' && !address.internal)?.address ?? '127.0.0.1';
}

function ipAddress(text: string): string {
  if (isIP(text) !== 0) return text;
  throw new ColonnadeError('22023', `"${text}" is not an IP address`);
}

function listOf(parse: (text: string) => string): (text: string) => string[] {
  return (text) => (text === '' ? [] : text.split(',').map((item) => parse(item.trim())));
}

function folder(text: string): string {
  if (text.startsWith('/')) return text;
  throw new ColonnadeError('22023', `"${text}" is not an absolute path`);
}

function isOn(text: string): boolean {
  if (text === 'on' || text === 'off') return text === 'on';
  throw new ColonnadeError('22023', `"${text}" is not on or off`);
}

function logLevel(text: string): string {
  if (['error', 'warn', 'info', 'debug'].includes(text)) return text;
  throw new ColonnadeError('22023', `"${text}" is not error, warn, info or debug`);
}

/** The share of this machine's memory, or its container's, that one of `nodes` nodes takes by default. */
export function defaultMemory(nodes = 1): string {
  return `${Math.floor(Math.min(totalmem(), process.constrainedMemory() || Infinity) / 2 / nodes / MB)}MB`;
}

const DEFINITIONS = {
  listenaddr: define(() => '127.0.0.1', host),
  advertise: define((text) => hostBehind(text('listenaddr')), advertisedHost),
  // HTTP takes the next port.
  port: define(
    () => String(DEFAULT_PORT),
    (text) => wholeNumber(text, 65534),
  ),
  contact: define(() => '', parseContact),
  etcd_compaction: define(() => 'auto', etcdCompaction),
  // With 0, the node chooses.
  etcd_port: define(
    () => '0',
    (text) => (text === '0' ? 0 : wholeNumber(text, 65534)),
  ),
  threads: define(
    () => String(availableParallelism()),
    (text) => wholeNumber(text, 1024),
  ),
  memory: define(() => defaultMemory(), memorySize),
  query_memory: define((text) => `${Math.max(64, Math.floor(parseSize(text('memory')) / 2 / MB))}MB`, memorySize),
  queue_timeout: define(() => '60s', parseDuration),
  spill_limit: define(() => '64GB', parseSize),
  disk_reserve: define(() => '128MB', parseSize),
  inline_limit: define(() => '64kB', inlineSize),
  file_roots: define(() => '', listOf(folder)),
  file_cache: define(() => '4GB', parseSize),
  cloud_credentials: define(() => 'off', isOn),
  max_connections: define(
    () => '1000',
    (text) => wholeNumber(text, 100_000),
  ),
  login_timeout: define(() => '30s', parseDuration),
  statement_timeout: define(() => '0', parseDuration),
  idle_in_transaction_session_timeout: define(() => '5min', parseDuration),
  drain_delay: define(() => '0', parseDuration),
  drain_timeout: define(() => '30s', parseDuration),
  proxies: define(() => '', listOf(ipAddress)),
  tls_names: define(() => '', listOf(host)),
  tls_certificate: define(() => '', String),
  tls_key: define((text) => text('tls_certificate'), String),
  log_level: define(() => 'info', logLevel),
  slow_query: define(() => '10s', parseDuration),
  query_history: define(
    () => '7d',
    (text) => parseDuration(text, 3650),
  ),
  query_history_size: define(() => '32MB', historySize),
};

type Name = keyof typeof DEFINITIONS;
export type Settings = { readonly [N in Name]: ReturnType<(typeof DEFINITIONS)[N]['parse']> };

/** Those that `colonnade reload` applies. Any other takes a restart. */
export const RELOADED: readonly Name[] = [
  'drain_delay',
  'drain_timeout',
  'tls_names',
  'tls_certificate',
  'tls_key',
  'log_level',
  'slow_query',
];

export function checkSettingName(name: string): Name {
  if (Object.hasOwn(DEFINITIONS, name)) return name as Name;
  throw new ColonnadeError('42704', `there is no setting "${name}"`, {
    hint: `The settings are ${Object.keys(DEFINITIONS).join(', ')}.`,
  });
}

/** Every setting as text: what was set, or else its default. */
export function withDefaults(set: SettingTexts): SettingTexts {
  const text = (name: string): string => set[name] ?? DEFINITIONS[checkSettingName(name)].fallback(text);
  return Object.fromEntries(Object.keys(DEFINITIONS).map((name) => [name, text(name)]));
}

export function parseSettings(set: SettingTexts): Settings {
  const parse = ([name, text]: [string, string]): [string, unknown] => {
    const definition = DEFINITIONS[checkSettingName(name)];
    try {
      return [name, definition.parse(text)];
    } catch (error) {
      const { code, message, hint } = error as ColonnadeError;
      throw new ColonnadeError(code, `invalid value for setting ${name}: ${message}`, { hint });
    }
  };
  // What was set goes first, since the defaults are made from it.
  Object.entries(set).forEach(parse);
  const settings = Object.fromEntries(Object.entries(withDefaults(set)).map(parse)) as Settings;
  if (settings.tls_key && !settings.tls_certificate)
    throw new ColonnadeError('22023', 'the setting tls_key needs the setting tls_certificate');
  if (settings.query_memory <= settings.memory) return settings;
  throw new ColonnadeError('22023', 'the setting query_memory cannot be more than the setting memory');
}

export function advertisedAddress({ advertise, port }: Settings): string {
  return formatAddress({ host: advertise, port });
}

/** Where a program on the node's own machine reaches it. */
export function localHost({ listenaddr }: Settings): string {
  return WILDCARDS.includes(listenaddr) ? '127.0.0.1' : listenaddr;
}
