import { ColonnadeError } from '@colonnade/protocol';

/** For work that is only a short cut: an error in it is left for the kernel to raise, if it ever gets there. */
export function unlessItFails<T>(compute: () => T): T | undefined {
  try {
    return compute();
  } catch (error) {
    if (error instanceof ColonnadeError) return undefined;
    throw error;
  }
}

export function refuseNul(text: string): void {
  if (text.includes('\0')) throw new ColonnadeError('22021', 'invalid byte sequence for encoding "UTF8": 0x00');
}
