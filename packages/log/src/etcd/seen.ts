import type { ClusterState } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { Point } from '../copy/chain.ts';
import type { MarkFile } from '../copy/mark.ts';
import type { MemoryLog } from '../copy/memory-log.ts';
import { hasComeBy } from '../terms.ts';

/** A node's word that the log has come by a point. */
export interface Sighting {
  readonly name: string;
  readonly point: Point;
}

/** How far a data node has seen the log in etcd go. Nobody works with a log that has lost any of that. */
export class Seen {
  readonly #name: string;
  readonly #file: MarkFile;
  #point: Point | undefined;

  constructor(name: string, file: MarkFile) {
    this.#name = name;
    this.#file = file;
    this.#point = file.read();
  }

  get point(): Point | undefined {
    return this.#point;
  }

  /** A log that is read after this call must have come by it. */
  get sighting(): Sighting | undefined {
    return this.#point && { name: this.#name, point: this.#point };
  }

  note({ version, term, chain }: Point): void {
    if (version <= (this.#point?.version ?? 0)) return;
    this.#point = { version, term, chain };
    this.#file.write({ ...this.#point, heardTerm: term, alone: false });
  }
}

/** `state` is that of the log's head. */
export function requirePassed(log: MemoryLog, state: ClusterState, sightings: readonly Sighting[]): void {
  const lost = sightings.find(({ point }) => !log.passes(point) || !hasComeBy(state, point));
  if (lost) throw rolledBack(lost);
}

export function rolledBack({ name, point }: Sighting): ColonnadeError {
  return new ColonnadeError(
    'XX001',
    `the commit log in etcd lacks entry ${point.version}, which node "${name}" saw commit`,
    {
      detail: 'That is what follows when etcd is restored from an older snapshot.',
      hint:
        "Bring back etcd's latest data, or restore a backup into a new cluster. " +
        'To give up the later commits, stop every node, delete commit-log.mark in the directory of each, and start them.',
    },
  );
}
