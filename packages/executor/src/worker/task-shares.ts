import { setMaxListeners } from 'node:events';
import { cancelled, type node } from '@colonnade/protocol';
import { type Access, replaceInputs, type Share, type ShareRows, type Sources, sourceError } from '@colonnade/sources';
import { decodeBound, decodeType } from '../nodes/messages.ts';
import type { Inbox } from './inbox.ts';
import type { ScannedInput } from './unchanged.ts';

/** The JSON of a SplitInput. */
export interface ShareRecord extends Pick<Share, 'table' | 'splits' | 'timeZone'> {
  readonly access: Access;
}

/** What one task reads of other systems' tables. */
export class TaskShares {
  readonly #sources: Sources;
  readonly #inbox: Inbox;
  readonly #ending = new AbortController();
  readonly #opened: Promise<ShareRows>[] = [];
  /** By the input's position: all that it stands for, unless that is only its batches. */
  readonly #relations = new Map<number, (own: string) => string>();

  constructor(sources: Sources, inbox: Inbox) {
    this.#sources = sources;
    this.#inbox = inbox;
  }

  async read(input: node.SplitInput, position: number, taskSignal: AbortSignal): Promise<ScannedInput> {
    const { access, ...record } = JSON.parse(input.json) as ShareRecord;
    const columns = input.columns.map(({ id, type }) => ({ id, type: decodeType(type) }));
    const share = { ...record, columns, bounds: input.bounds.map(decodeBound), wanted: input.wanted };
    const signal = AbortSignal.any([taskSignal, this.#ending.signal]);
    setMaxListeners(0, signal);
    const opening = this.#sources.readShare(access, share, signal);
    this.#opened.push(opening);
    try {
      for await (const batch of (await opening).batches) await this.#inbox.add(position, batch);
    } catch (error) {
      signal.throwIfAborted();
      throw sourceError(access, error);
    }
    const { queries } = await opening;
    const held = await this.#inbox.read(
      position,
      columns.map(({ type }) => type),
    );
    const all = (own: string): string[] => [...queries, ...(held.chunks.length > 0 ? [`FROM ${own}`] : [])];
    if (queries.length > 0) this.#relations.set(position, (own) => `((${all(own).join(') UNION ALL (')}))`);
    return held;
  }

  /** The task's SQL, once its inputs have been read. */
  sqlFor({ sql }: node.Task): string {
    return replaceInputs(sql, (input, own) => this.#relations.get(input)?.(own) ?? own);
  }

  close(): void {
    this.#ending.abort(cancelled());
    this.#inbox.close();
    for (const opening of this.#opened) opening.then((rows) => rows.close()).catch(() => {});
  }
}
