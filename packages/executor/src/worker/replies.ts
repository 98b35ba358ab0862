import type { node } from '@colonnade/protocol';

/** A small output waits so long for the next, so that a short answer is one message. */
const LINGER_MS = 20;
const LARGE_BYTES = 2 ** 16;
const MESSAGE_BYTES = 2 ** 20;

/** `later` goes with whatever is sent next. */
export type Urgency = 'now' | 'soon' | 'later';

const bytesOf = ({ output }: node.TaskOutput): number => (output?.$case === 'batch' ? output.value.body.length : 0);

/** What a query's tasks have to tell their caller, in as few messages as keep nobody waiting. */
export class Replies {
  #outputs: node.TaskOutput[] = [];
  #bytes = 0;
  #due = false;
  #timer: NodeJS.Timeout | undefined;
  #end: { readonly error?: unknown } | undefined;
  #wake: (() => void) | undefined;

  add(output: node.TaskOutput, urgency: Urgency): void {
    if (this.#end) return;
    this.#outputs.push(output);
    this.#bytes += bytesOf(output);
    if (urgency === 'now' || this.#bytes >= LARGE_BYTES) this.#release();
    else if (urgency === 'soon') this.#timer ??= setTimeout(() => this.#release(), LINGER_MS);
  }

  /** Only the first call counts. */
  end(how: { readonly error?: unknown } = {}): void {
    this.#end ??= how;
    this.#release();
  }

  async *messages(): AsyncGenerator<node.TaskOutputs> {
    for (let last = false; !last; ) {
      if (!this.#due)
        await new Promise<void>((resolve) => {
          this.#wake = resolve;
        });
      if (this.#end && 'error' in this.#end) throw this.#end.error;
      const outputs = this.#take();
      this.#due = this.#outputs.length > 0;
      last = !this.#due && this.#end !== undefined;
      yield { outputs, last };
    }
  }

  #take(): node.TaskOutput[] {
    let [count, bytes] = [0, 0];
    for (const output of this.#outputs) {
      if (bytes > 0 && bytes + bytesOf(output) > MESSAGE_BYTES) break;
      bytes += bytesOf(output);
      count++;
    }
    this.#bytes -= bytes;
    return this.#outputs.splice(0, count);
  }

  #release(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#due = true;
    this.#wake?.();
  }
}
