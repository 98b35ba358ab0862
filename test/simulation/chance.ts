// Seeded chance. It stands in for the random parts of `node:crypto`, and for `Math.random`.
export * from 'node:crypto';

let state = 0;

export function seed(number: number) {
  state = Math.imul(number, 0x9e3779b1) >>> 0;
  Math.random = () => below(2 ** 32) / 2 ** 32;
}

/** A counter that is passed through a 32-bit mixer. */
export function below(bound: number) {
  state = (state + 0x9e3779b9) >>> 0;
  let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return ((mixed ^ (mixed >>> 16)) >>> 0) % bound;
}

export const oneIn = (count: number) => below(count) === 0;
export const pick = <T>(options: readonly T[]) => options[below(options.length)]!;

export function shuffled<T>(items: readonly T[]) {
  const rest = [...items];
  return items.map(() => rest.splice(below(rest.length), 1)[0]!);
}

export const randomInt = (first: number, end?: number) =>
  end === undefined ? below(first) : first + below(end - first);
export const randomUUID = () =>
  [0, 0, 0, 0]
    .map(() =>
      below(2 ** 32)
        .toString(16)
        .padStart(8, '0'),
    )
    .join('-');
