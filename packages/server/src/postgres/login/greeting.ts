import type { SecureContext } from 'node:tls';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import { type Body, violation } from '../wire/body.ts';
import type { Channel } from '../wire/channel.ts';
import { NO_ENCRYPTION, protocolVersion } from '../wire/replies.ts';

/** Of each message before the login. */
export const MAX_LOGIN_BYTES = 10_000;

const VERSION_3 = 3 << 16;
const CANCEL_REQUEST = 80_877_102;
const SSL_REQUEST = 80_877_103;
const GSS_REQUEST = 80_877_104;

export interface Startup {
  readonly kind: 'startup';
  readonly user: string;
  readonly database: string;
  readonly settings: ReadonlyMap<string, string>;
}

export type Greeting = Startup | { readonly kind: 'cancel'; readonly process: number; readonly secret: number };

/** Reads what a client wants, having started TLS if it asks for that. */
export async function readGreeting(channel: Channel, secureContext: SecureContext): Promise<Greeting> {
  const unasked = new Set([SSL_REQUEST, GSS_REQUEST]);
  for (;;) {
    const body = await channel.readUntyped(MAX_LOGIN_BYTES);
    const code = body.int32();
    if (code === CANCEL_REQUEST) return { kind: 'cancel', process: body.int32(), secret: body.int32() };
    if (!unasked.delete(code)) return readStartup(channel, code, body);
    if (code === SSL_REQUEST) channel.startTls(secureContext);
    else {
      channel.send(NO_ENCRYPTION);
      await channel.flush();
    }
  }
}

function readStartup(channel: Channel, version: number, body: Body): Startup {
  if (version >>> 16 !== VERSION_3 >>> 16) throw unsupported(`frontend protocol ${version >>> 16}.${version & 0xffff}`);
  const given = new Map<string, string>();
  for (let name = body.string(); name !== ''; name = body.string()) given.set(name, body.string());
  body.end();
  const extensions = [...given.keys()].filter((name) => name.startsWith('_pq_.'));
  if (version !== VERSION_3 || extensions.length > 0) channel.send(protocolVersion(VERSION_3, extensions));
  const { user, database, options = '', replication = 'false', ...rest } = Object.fromEntries(given);
  if (!user) throw new ColonnadeError('28000', 'no user name specified in startup packet');
  if (!['false', 'off', 'no', '0'].includes(replication)) throw unsupported('a replication connection');
  const settings = Object.entries(rest).filter(([name]) => !extensions.includes(name));
  return {
    kind: 'startup',
    user,
    database: database || user,
    settings: new Map([...optionSettings(options), ...settings]),
  };
}

/** `options` is a command line of `-c name=value` and `--name=value`, in which a backslash keeps a space. */
function* optionSettings(options: string): Generator<[string, string]> {
  const words = (options.match(/(?:\\.|\S)+/gs) ?? []).map((word) => word.replaceAll(/\\(.)/gs, '$1'));
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const [, name, value] = /^-[c-]([^=]+)=(.*)$/s.exec(word === '-c' ? word + (words.shift() ?? '') : word) ?? [];
    if (name === undefined || value === undefined)
      throw violation(`invalid command-line argument for server process: ${word}`);
    yield [name.replaceAll('-', '_'), value];
  }
}
