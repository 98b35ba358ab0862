import { type Address, ColonnadeError, parseAddress } from '@colonnade/protocol';

export interface ParsedUrl {
  readonly hosts: readonly Address[];
  readonly user?: string | undefined;
  readonly password?: string | undefined;
  readonly database?: string | undefined;
  /** Only the URL of a remote table goes on to a schema and a table. */
  readonly schema?: string | undefined;
  readonly table?: string | undefined;
  readonly tls?: boolean | undefined;
}

// WHATWG URLs cannot list several hosts.
const PARTS = /^(?:colonnade|mapi:monetdb):\/\/(?:([^/?#]*)@)?([^/?#@]*)(?:\/([^?#@]*))?(?:\?([^#@]*))?$/i;

/** No part of a malformed URL is quoted, since any of them might be a piece of the password. */
function invalid(problem: string): ColonnadeError {
  return new ColonnadeError('22023', `invalid URL: ${problem}`, {
    hint: 'Write colonnade://user:password@host:port/database, and percent-encode any / ? # @ or % within a part.',
  });
}

export function parseUrl(url: string): ParsedUrl {
  const parts = PARTS.exec(url);
  if (!parts) throw invalid('it does not have the form of a Colonnade URL');
  const [, login = '', hosts = '', path = '', options = ''] = parts;
  const [user, ...password] = login.split(':');
  const [database, schema, table, ...beyond] = path.split('/').map(decode);
  if (beyond.length > 0) throw invalid('its path is too long');
  return {
    hosts: hosts.split(',').map(parseHost),
    user: decode(user),
    password: decode(password.join(':')),
    database,
    schema,
    table,
    tls: parseTls(options),
  };
}

function decode(part: string | undefined): string | undefined {
  try {
    return part ? decodeURIComponent(part) : undefined;
  } catch {
    throw invalid('it has a % that starts no escape');
  }
}

function parseHost(text: string): Address {
  try {
    return parseAddress(text);
  } catch {
    throw invalid('a host or port is missing or malformed');
  }
}

function parseTls(options: string): boolean | undefined {
  if (options === '') return undefined;
  if (options === 'tls=true') return true;
  throw invalid('its only option is tls=true');
}
