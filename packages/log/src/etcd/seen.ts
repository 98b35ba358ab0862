import { type ClusterState, currentEpoch } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { Mark, MarkFile } from '../copy/mark.ts';
import { firstTermOf, hasComeBy } from '../terms.ts';

/** How far a data node has seen the log in etcd go. It works with no log that has lost any of that. */
export class Seen {
  readonly #file: MarkFile;
  #mark: Mark | undefined;

  constructor(file: MarkFile) {
    this.#file = file;
    this.#mark = file.read();
  }

  /** Gives the function that takes a state which is read after this call. */
  before(): (state: ClusterState) => ClusterState {
    const earlier = this.#mark;
    return (state) => {
      if (earlier && !hasComeBy(state, earlier)) throw this.#rolledBack(earlier);
      if (state.version > (this.#mark?.version ?? 0)) this.#note(state);
      return state;
    };
  }

  #note(state: ClusterState): void {
    const term = firstTermOf(currentEpoch(state).epoch);
    this.#mark = { version: state.version, term, chain: '', heardTerm: term, alone: false };
    this.#file.write(this.#mark);
  }

  #rolledBack({ version }: Mark): ColonnadeError {
    const { path } = this.#file;
    return new ColonnadeError(
      'XX001',
      `the commit log in etcd lacks entry ${version}, which ${path} says had committed`,
      {
        detail: 'That is what follows when etcd is restored from an older snapshot.',
        hint:
          "Bring back etcd's latest data, or restore a backup into a new cluster. " +
          'To give up the later commits, stop every node, delete that file on each, and start them.',
      },
    );
  }
}
