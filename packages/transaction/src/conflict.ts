import { ColonnadeError } from '@colonnade/protocol';

export function conflict(what: string): ColonnadeError {
  return new ColonnadeError('40001', `could not serialize access: ${what} by a concurrent transaction`, {
    hint: 'Run the transaction again.',
  });
}
