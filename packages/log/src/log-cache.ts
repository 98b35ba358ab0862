import { type ClusterState, decodeEntry, EMPTY_STATE, replay } from '@colonnade/catalog';
import { ColonnadeError, type node } from '@colonnade/protocol';
import { linksAfter, ORIGIN, type Point } from './copy/chain.ts';
import { CheckpointReceiver } from './copy/checkpoints.ts';
import { rolledBack, type Sighting } from './etcd/seen.ts';
import { hasComeBy } from './terms.ts';

/** The log as any node but the leader has it: its state, in memory. It outlasts a change of leader. */
export class LogCache {
  readonly #checkpoint = new CheckpointReceiver();
  #state: ClusterState = EMPTY_STATE;
  #point: Point = ORIGIN;
  /** The state from the checkpoint's parts so far. */
  #restored: ClusterState = EMPTY_STATE;
  readonly #sighting: () => Sighting | undefined;

  /** `sighting` gives what this node has seen of the log in other ways, as before it started. */
  constructor(sighting: () => Sighting | undefined = () => undefined) {
    this.#sighting = sighting;
  }

  get point(): Point {
    return this.#point;
  }

  get state(): ClusterState {
    return this.#state;
  }

  get position(): node.LogPosition {
    return { version: this.#state.version, checkpointPart: this.#checkpoint.nextPart };
  }

  /** Takes the leader's answer to `position`. */
  add({ afterChain, entries: texts, checkpoint }: node.LogPage): void {
    if (checkpoint) {
      this.#restore(checkpoint);
      return;
    }
    if (afterChain !== this.#point.chain) throw this.#forgotten();
    const entries = texts.map(decodeEntry);
    const links = linksAfter(this.#point, texts, entries);
    this.#requireSeen(links);
    this.#state = replay(this.#state, entries);
    this.#point = links.at(-1) ?? this.#point;
  }

  #requireSeen(points: readonly Point[]): void {
    const seen = this.#sighting();
    if (seen && points.some(({ version, chain }) => version === seen.point.version && chain !== seen.point.chain))
      throw rolledBack(seen);
  }

  #restore(part: node.CheckpointPart): void {
    const entry = decodeEntry(part.entry);
    const whole = this.#checkpoint.add(part, entry);
    const restoring = whole !== undefined || this.#checkpoint.nextPart > 0;
    const state = restoring ? replay(part.index === 0 ? EMPTY_STATE : this.#restored, [entry]) : EMPTY_STATE;
    this.#restored = whole ? EMPTY_STATE : state;
    if (!whole) return;
    if (!hasComeBy(state, this.#point)) throw this.#forgotten();
    this.#requireSeen([whole]);
    const { version, term, chain } = whole;
    [this.#state, this.#point] = [state, { version, term, chain }];
  }

  #forgotten(): ColonnadeError {
    const message = `the commit log no longer has version ${this.#state.version} as this node saw it`;
    return new ColonnadeError('XX001', message, {
      detail: 'Every disk that had it was lost.',
      hint: 'Stop this node, and start it again.',
    });
  }
}
