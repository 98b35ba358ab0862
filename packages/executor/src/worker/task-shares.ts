import { setMaxListeners } from 'node:events';
import { cancelled, type node } from '@colonnade/protocol';
import { type Access, replaceInputs, type Share, type ShareRows, type Sources, sourceError } from '@colonnade/sources';
import { decodeBound, decodeType } from '../nodes/messages.ts';
import { type FeedContext, feed } from './feed.ts';
import type { ScannedInput } from './unchanged.ts';

/** The JSON of a SplitInput. */
export interface ShareRecord extends Pick<Share, 'table' | 'splits' | 'timeZone'> {
  readonly access: Access;
}

/** What one task reads of other systems' tables. */
export class TaskShares {
  readonly #sources: Sources;
  readonly #sql: string;
  readonly #feeding: FeedContext;
  readonly #ending = new AbortController();
  readonly #signal: AbortSignal;
  readonly #opened: Promise<ShareRows>[] = [];
  /** By the input's position: all that it stands for, unless that is only the input itself. */
  readonly #relations = new Map<number, (own: string) => string>();

  constructor(sources: Sources, { sql }: node.Task, taskSignal: AbortSignal, feeding: Omit<FeedContext, 'repeats'>) {
    this.#sources = sources;
    this.#sql = sql;
    this.#feeding = { ...feeding, repeats: sql.includes('WITH RECURSIVE') };
    this.#signal = AbortSignal.any([taskSignal, this.#ending.signal]);
    setMaxListeners(0, this.#signal);
  }

  async read(input: node.SplitInput, position: number): Promise<ScannedInput> {
    const { access, ...record } = JSON.parse(input.json) as ShareRecord;
    const columns = input.columns.map(({ id, type }) => ({ id, type: decodeType(type) }));
    const share = { ...record, columns, bounds: input.bounds.map(decodeBound), wanted: input.wanted };
    const signal = this.#signal;
    const fail = (error: unknown): never => {
      signal.throwIfAborted();
      throw sourceError(access, error);
    };
    const opening = this.#sources.readShare(access, share, signal);
    this.#opened.push(opening);
    const { queries, rest, input: held } = await opening.catch(fail);
    const all = (own: string): string[] => [...queries, ...(rest || held ? [`FROM ${own}`] : [])];
    if (queries.length > 0) this.#relations.set(position, (own) => `((${all(own).join(') UNION ALL (')}))`);
    const types = columns.map(({ type }) => type);
    if (!rest) return held ?? { types, chunks: [] };
    const parts = async function* (): NonNullable<ShareRows['rest']> {
      try {
        yield* rest;
      } catch (error) {
        fail(error);
      }
    };
    return feed(parts(), types, { ...this.#feeding, key: `${this.#feeding.key} ${position}` }, signal);
  }

  /** The task's, once its inputs have been read. */
  get sql(): string {
    return replaceInputs(this.#sql, (input, own) => this.#relations.get(input)?.(own) ?? own);
  }

  close(): void {
    this.#ending.abort(cancelled());
    for (const opening of this.#opened) opening.then((rows) => rows.close()).catch(() => {});
  }
}
