const NAME_BYTES = 63;

/** A name that is not taken, and that a statement can spell: the parser cuts off a longer one. */
export function freeName(stem: string, suffix: string, taken: ReadonlySet<string>): string {
  for (let number = 0; ; number++) {
    const end = `_${suffix}${number || ''}`;
    const { read } = new TextEncoder().encodeInto(stem, new Uint8Array(NAME_BYTES - end.length));
    const name = stem.slice(0, read) + end;
    if (!taken.has(name)) return name;
  }
}
