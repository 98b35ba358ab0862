/** The items of all the streams as they come, reading at most one ahead of each. The caller stops the streams. */
export async function* interleave<T>(streams: readonly AsyncIterator<T>[]): AsyncGenerator<T> {
  // Not Promise.race, which would keep every item alive for as long as the slowest stream takes.
  const settled: { stream: AsyncIterator<T>; result: Promise<IteratorResult<T>> }[] = [];
  let wake = (): void => {};
  const pull = (stream: AsyncIterator<T>): void => {
    const result = stream.next();
    const settle = (): void => {
      settled.push({ stream, result });
      wake();
    };
    result.then(settle, settle);
  };
  streams.forEach(pull);
  for (let open = streams.length; open > 0; ) {
    const next = settled.shift();
    if (!next) {
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
      continue;
    }
    const { done, value } = await next.result;
    if (done) open--;
    else {
      pull(next.stream);
      yield value;
    }
  }
}
