// A value is stored as its label's key. Keys sort as the labels do and never change, so no ALTER TYPE rewrites a row.

export interface Label {
  readonly label: string;
  /** Bytes in hexadecimal. The last is not zero, so there is room before every key. */
  readonly key: string;
}

export const hexOf = (text: string): string => Buffer.from(text).toString('hex');

export const packLabels = (labels: readonly Label[]): string =>
  labels.map(({ key, label }) => `${key}=${hexOf(label)}`).join();

export function labelsOf({ labels }: { readonly labels: string }): Label[] {
  return (labels === '' ? [] : labels.split(',')).map((pair) => {
    const [key = '', label = ''] = pair.split('=');
    return { key, label: Buffer.from(label, 'hex').toString() };
  });
}

/** Of a new type's label at this position. */
export const firstKey = (position: number): string =>
  Buffer.of(1 + Math.floor(position / 255), 1 + (position % 255)).toString('hex');

/** A short key after `low` and before `high`. */
export function keyBetween(low = '', high?: string): string {
  const after = Buffer.from(low, 'hex');
  let before = high === undefined ? undefined : Buffer.from(high, 'hex');
  const bytes: number[] = [];
  for (let at = 0; ; at++) {
    const [least, most] = [after[at] ?? 0, before?.[at] ?? 256];
    // Most labels are added at the end, which must then have the most room left.
    if (most - least > 1)
      return Buffer.of(...bytes, high === undefined ? least + 1 : (least + most) >> 1).toString('hex');
    bytes.push(least);
    if (most > least) before = undefined;
  }
}
