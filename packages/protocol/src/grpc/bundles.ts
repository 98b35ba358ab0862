/** A small item waits so long for the next, so that a short answer is one message. */
const LINGER_MS = 20;
const LARGE_BYTES = 2 ** 16;

/** Groups small items that come close together, since each message has a cost. */
export async function* bundled<Item>(
  source: AsyncGenerator<Item>,
  bytesOf: (item: Item) => number,
): AsyncGenerator<Item[]> {
  let items: Item[] = [];
  let bytes = 0;
  let timer: NodeJS.Timeout | undefined;
  let lingering: Promise<undefined> | undefined;
  try {
    for (let next = source.next(); ; ) {
      const step = await (lingering ? Promise.race([next, lingering]) : next);
      if (step?.done) break;
      if (step) {
        items.push(step.value);
        bytes += bytesOf(step.value);
        next = source.next();
        // It is awaited once the reply has gone, unless the stream has ended by then.
        next.catch(() => {});
        lingering ??= new Promise((resolve) => {
          timer = setTimeout(resolve, LINGER_MS, undefined);
        });
        if (bytes < LARGE_BYTES) continue;
      }
      clearTimeout(timer);
      lingering = undefined;
      yield items;
      [items, bytes] = [[], 0];
    }
    if (items.length > 0) yield items;
  } finally {
    clearTimeout(timer);
    await source.return(undefined);
  }
}
