import { coordinators } from '@colonnade/catalog';
import { PeerUnreachable, takingTurns } from '@colonnade/protocol';
import { withoutConstants } from '@colonnade/sql';
import type { ReadContext, Using } from '../session/contexts.ts';
import type { Entry } from '../session/recording/entry.ts';

export type HistoryContext = ReadContext & Using<'history'>;

export interface Kept {
  readonly coordinator: string;
  readonly entry: Entry;
}

/** Whether the reader may know all that the entry's user does. */
export function isOwn({ user, rights }: HistoryContext, entry: Entry): boolean {
  return rights.admin || (entry.user !== undefined && (entry.user === user.id || rights.actsAs(entry.user)));
}

/** Those that the reader may see, from every coordinator that is up. With `noted`, only those that advice is made from. */
export async function readEntries(context: HistoryContext, noted = false): Promise<Kept[]> {
  const { services, authority, rights, user, signal, notices } = context;
  const users = [...authority.roles.keys()].filter((id) => id === user.id || rights.actsAs(id));
  const wanted = { everyone: rights.monitors, users, noted };
  const lists = coordinators(context.state).map(async (address) => {
    const kept: Kept[] = [];
    try {
      for await (const entries of services.history.readAt(address, wanted, signal))
        for (const entry of entries) kept.push({ coordinator: address.name, entry });
    } catch (error) {
      if (!(error instanceof PeerUnreachable)) throw error;
      if (!noted) notices.push(`node "${address.name}" is down, so its part of the query history is left out`);
    }
    return kept;
  });
  return (await Promise.all(lists)).flat();
}

/** By each entry's text, the same with `$1`, `$2` and so on in place of its constants. */
export async function shapesOf(entries: readonly Entry[], signal: AbortSignal): Promise<Map<string, string>> {
  const pause = takingTurns(signal);
  const shapes = new Map<string, string>();
  for (const { query, mdx } of entries) if (mdx) shapes.set(query, 'an MDX query');
  for (const { query: text } of entries) {
    if (shapes.has(text)) continue;
    let last = Math.max(0, ...Array.from(text.matchAll(/\$(\d{1,5})/g), ([, number]) => Number(number)));
    shapes.set(text, withoutConstants(text, () => `$${++last}`).replace(/\s?;$/, ''));
    await pause();
  }
  return shapes;
}
