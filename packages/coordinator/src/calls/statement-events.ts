import { EventEmitter } from 'node:events';

export type StatementKind = 'read' | 'write' | 'other';

/** A statement under way. One that could not be parsed has no kind. */
export interface Watch {
  kind?: StatementKind | undefined;
  error?: unknown;
  end(): void;
}

/** Tells of each statement as it ends. */
export class StatementEvents extends EventEmitter<{
  statement: [kind: StatementKind, milliseconds: number, error: unknown];
}> {
  watch(kind?: StatementKind): Watch {
    const startedAt = performance.now();
    const watch: Watch = {
      kind,
      end: () => this.emit('statement', watch.kind ?? 'other', performance.now() - startedAt, watch.error),
    };
    return watch;
  }
}
