import { ColonnadeError, characterCount } from '@colonnade/protocol';

/** The position, in characters from 1, of a parse tree's location, which is in bytes from 0. */
export function positionOfLocation(text: string, location: number): number {
  return characterCount(Buffer.from(text).toString('utf8', 0, location)) + 1;
}

export function positionOfOffset(text: string, offset: number): number {
  return characterCount(text.slice(0, offset)) + 1;
}

function withPosition(error: ColonnadeError, position: number | undefined): ColonnadeError {
  const { detail, hint, cause } = error;
  return new ColonnadeError(error.code, error.message, { detail, hint, cause, position });
}

/** Runs `work`. An error that does not yet say where it is gets `location`. */
export function at<T>(text: string, location: number | undefined, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const known = location !== undefined && location >= 0;
    if (!known || !(error instanceof ColonnadeError) || error.position !== undefined) throw error;
    throw withPosition(error, positionOfLocation(text, location));
  }
}

/** For work on another text than the statement's, where positions would mislead. */
export function withoutPosition<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof ColonnadeError ? withPosition(error, undefined) : error;
  }
}
