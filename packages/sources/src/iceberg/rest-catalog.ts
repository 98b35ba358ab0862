// The part of Iceberg's REST protocol that reads.
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import { z } from 'zod';
import type { Contact, TableLocation } from '../source.ts';
import { type Metadata, metadataOf, parseExactJson, wellFormed } from './metadata.ts';
import { type Reply, refusal, request } from './rest-requests.ts';

const NOT_FOUND = 404;
const EXPIRED = [401, 419];

const properties = z.record(z.string(), z.unknown()).nullish();
const CONFIG = z.object({ defaults: properties, overrides: properties });
const TOKEN = z.object({ access_token: z.string() });
const TABLE = z.object({ metadata: z.unknown(), config: properties });
const PAGE = z.object({
  identifiers: z.array(z.object({ name: z.string() })).nullish(),
  'next-page-token': z.string().nullish(),
});

function parsed<Value>(reply: Reply, schema: z.ZodType<Value>): Value {
  if (reply.status !== 200) throw refusal(reply);
  return wellFormed("its catalog's reply", () => schema.parse(parseExactJson(reply.text)));
}

/** A catalog and a login to it. It keeps the configuration and the token that it has been given. */
export class RestCatalog {
  readonly #contact: Contact;
  readonly #root: string;
  #token: string | undefined;
  #config: Record<string, unknown> | undefined;

  constructor(contact: Contact) {
    this.#contact = contact;
    this.#root = `${present(contact.options.catalog).replace(/\/$/, '')}/v1`;
    this.#token = contact.secrets?.token;
  }

  /** Undefined if there is no such table. */
  async load({ schema, name }: TableLocation, signal: AbortSignal): Promise<Metadata | undefined> {
    const reply = await this.#get(`${await this.#tablesOf(schema, signal)}/${segment(name)}`, signal);
    if (reply.status === NOT_FOUND) return undefined;
    const { metadata, config } = parsed(reply, TABLE);
    if ((config?.['scan-planning-mode'] ?? this.#config?.['scan-planning-mode']) === 'server')
      throw unsupported(`${schema}.${name}: an Iceberg table whose catalog must plan its scans`);
    return wellFormed(`the metadata of ${schema}.${name}`, () => metadataOf(metadata));
  }

  /** Undefined if there is no such namespace. */
  async tableNames(namespace: string, signal: AbortSignal): Promise<string[] | undefined> {
    const path = await this.#tablesOf(namespace, signal);
    const [names, tokens] = [new Set<string>(), new Set([''])];
    for (const token of tokens) {
      const reply = await this.#get(`${path}?pageToken=${encodeURIComponent(token)}`, signal);
      if (reply.status === NOT_FOUND) return undefined;
      const { identifiers, 'next-page-token': next } = parsed(reply, PAGE);
      for (const { name } of identifiers ?? []) names.add(name);
      if (next && tokens.has(next)) throw new ColonnadeError('HV000', 'its catalog gives the same page again');
      if (next) tokens.add(next);
    }
    return [...names];
  }

  async #tablesOf(namespace: string, signal: AbortSignal): Promise<string> {
    if (!this.#config) {
      const { warehouse } = this.#contact.options;
      const query = warehouse ? `?warehouse=${encodeURIComponent(warehouse)}` : '';
      const { defaults, overrides } = parsed(await this.#get(`config${query}`, signal), CONFIG);
      this.#config = { ...defaults, ...overrides };
    }
    const { prefix, 'namespace-separator': separator = '%1F' } = this.#config;
    const levels = namespace.split('.').map(segment).join(String(separator));
    return `${prefix ? `${prefix}/` : ''}namespaces/${levels}/tables`;
  }

  /** A token that was given for a credential is replaced once it is refused. */
  async #get(path: string, signal: AbortSignal): Promise<Reply> {
    const { login, secrets: { credential } = {} } = this.#contact;
    const send = (): Promise<Reply> => {
      const headers = { accept: 'application/json', ...(this.#token && { authorization: `Bearer ${this.#token}` }) };
      return request(`${this.#root}/${path}`, { headers }, login.readTimeoutMs, signal);
    };
    if (!credential) return send();
    const reply = this.#token ? await send() : undefined;
    if (reply && !EXPIRED.includes(reply.status)) return reply;
    this.#token = await this.#newToken(credential, signal);
    return send();
  }

  async #newToken(credential: string, signal: AbortSignal): Promise<string> {
    const { options, login } = this.#contact;
    const colon = credential.indexOf(':');
    const body = new URLSearchParams({
      grant_type: 'client_credentials',
      ...(colon >= 0 && { client_id: credential.slice(0, colon) }),
      client_secret: credential.slice(colon + 1),
      scope: options.scope ?? 'catalog',
    });
    const url = options.token_endpoint ?? `${this.#root}/oauth/tokens`;
    const reply = await request(url, { method: 'POST', body }, login.readTimeoutMs, signal);
    return parsed(reply.status === 400 ? { ...reply, status: 401 } : reply, TOKEN).access_token;
  }
}

function segment(name: string): string {
  if (/^\.{0,2}$/.test(name)) throw new ColonnadeError('42602', `"${name}" cannot be a name in a catalog`);
  return encodeURIComponent(name);
}
