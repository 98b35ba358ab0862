import type { Kernel } from '@colonnade/kernel';

const SAMPLE_MS = 50;

/** Samples the kernel's memory while tasks run. It has one pool, so queries that run together are each given an equal part. */
export class MemoryWatch {
  readonly #kernel: Kernel;
  readonly #tasks = new Set<{ readonly query: string; peak: number }>();
  #timer: NodeJS.Timeout | undefined;

  constructor(kernel: Kernel) {
    this.#kernel = kernel;
  }

  /** Gives the function that ends the watch, and tells the most bytes that were seen. */
  begin(query: string): () => number {
    const task = { query, peak: 0 };
    this.#tasks.add(task);
    this.#timer ??= this.#later();
    return () => {
      this.#tasks.delete(task);
      return task.peak;
    };
  }

  #later(): NodeJS.Timeout {
    return setTimeout(() => this.#sample(), SAMPLE_MS).unref();
  }

  #sample(): void {
    const tasks = [...this.#tasks];
    const used = tasks.length > 0 ? this.#kernel.memoryUsed() : 0;
    const queries = new Set(tasks.map(({ query }) => query)).size;
    for (const task of tasks) task.peak = Math.max(task.peak, Math.ceil(used / queries));
    this.#timer = this.#tasks.size > 0 ? this.#later() : undefined;
  }
}
