import { abortable, ColonnadeError } from '@colonnade/protocol';
import { native } from '../addon.ts';
import type { Batch } from '../arrow/messages.ts';
import { withHeader } from '../batch.ts';
import type { Links } from './links.ts';

/** The batches that one Sender on another node adds under this key. It waits while they are not read. */
export async function* pipedBatches({ handle }: Links, key: string, signal: AbortSignal): AsyncGenerator<Batch> {
  const pipe = native(({ exchange }) => exchange.openPipe(handle, key));
  try {
    for (let rows = 0; ; ) {
      const parcel = await abortable(
        native(({ exchange }) => exchange.nextParcel(handle, pipe)),
        signal,
      );
      if (parcel?.batch) yield withHeader(parcel.batch);
      rows += parcel?.batch?.rows ?? 0;
      if (parcel?.rowsSent === rows) return;
      if (!parcel || parcel.rowsSent !== undefined)
        throw new ColonnadeError('08006', 'a node stopped before the end of its rows');
    }
  } finally {
    native(({ exchange }) => exchange.closeDestination(handle, key));
  }
}
