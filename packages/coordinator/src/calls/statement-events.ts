import { EventEmitter } from 'node:events';
import type { Statement } from '@colonnade/sql';

export type StatementKind = 'read' | 'write' | 'other';

const KINDS: { readonly [Kind in Statement['kind']]?: StatementKind } = {
  select: 'read',
  mdx: 'read',
  insert: 'write',
  update: 'write',
  delete: 'write',
};

/** A statement under way. One that could not be parsed has no kind. */
export interface Watch {
  kind?: Statement['kind'];
  error?: unknown;
  end(): void;
}

/** Tells of each statement as it ends. */
export class StatementEvents extends EventEmitter<{
  statement: [kind: StatementKind, milliseconds: number, error: unknown];
}> {
  watch(kind?: Statement['kind']): Watch {
    const startedAt = performance.now();
    const watch: Watch = {
      kind,
      end: () =>
        this.emit('statement', KINDS[watch.kind ?? 'empty'] ?? 'other', performance.now() - startedAt, watch.error),
    };
    return watch;
  }
}
