// What the clients of the money-transfer workload saw, and what one correct database could not have shown them.

export const ACCOUNTS = 60;
export const OPENING = 100;
export const RECEIPTS = 120_000;
/** The money, the accounts, those whose balance the audit does not explain, and the sum of the receipts. */
export const TOTALS = `${ACCOUNTS * OPENING}|${ACCOUNTS}|0|${(RECEIPTS * (RECEIPTS + 1)) / 2}`;

/** Times are those of one clock, in the clients' process. */
export interface Transfer {
  /** Its position in the history. */
  id: number;
  payer: number;
  payee: number;
  amount: number;
  outcome: 'acknowledged' | 'failed' | 'unknown';
  committingAt?: number;
  endedAt?: number;
}

export interface Read {
  startedAt: number;
  endedAt: number;
  totals: string;
  /** It counted the transfers below this id, and listed the others. */
  from: number;
  earlier: number;
  listed: number[];
}

export interface History {
  transfers: Transfer[];
  reads: Read[];
  errors: { startedAt: number; at: number; code: string; message: string }[];
  /** The tables in the end. */
  audit: number[];
  balances: number[];
}

export function violations(history: History) {
  return [...ofWrites(history), ...ofBalances(history), ...ofReads(history)];
}

function* ofWrites({ transfers, audit }: History) {
  const stored = new Set<number>();
  for (const id of audit) {
    if (stored.has(id)) yield `doubled write: transfer ${id}`;
    if ((transfers[id]?.outcome ?? 'failed') === 'failed') yield `failed write that appeared: transfer ${id}`;
    stored.add(id);
  }
  for (const { id, outcome } of transfers)
    if (outcome === 'acknowledged' && !stored.has(id)) yield `lost write: transfer ${id}`;
}

function* ofBalances({ transfers, audit, balances }: History) {
  const expected = Array<number>(ACCOUNTS).fill(OPENING);
  for (const { payer, payee, amount } of [...new Set(audit)].flatMap((id) => transfers[id] ?? [])) {
    expected[payer - 1]! -= amount;
    expected[payee - 1]! += amount;
  }
  if (balances.join() !== expected.join()) yield `wrong balances: ${balances} instead of ${expected}`;
}

function* ofReads({ transfers, reads, audit }: History) {
  // From when each transfer must be seen: once it has been acknowledged, or any read has shown it.
  const knownAt = transfers.map(({ endedAt }) => endedAt ?? Infinity);
  for (const { listed, endedAt } of reads) for (const id of listed) knownAt[id] = Math.min(knownAt[id]!, endedAt);
  const stored = new Set(audit);
  for (const { startedAt, endedAt, totals, from, earlier, listed } of reads) {
    const which = `the read from ${Math.round(startedAt)} to ${Math.round(endedAt)} ms`;
    if (totals !== TOTALS) yield `torn read: ${which} gave ${totals}`;
    const seen = new Set(listed);
    const isDue = (id: number) => knownAt[id]! < startedAt;
    const mayShow = (id: number) => stored.has(id) && (transfers[id]?.committingAt ?? Infinity) < endedAt;
    let [least, most, missed] = [0, 0, 0];
    for (const { id } of transfers) {
      if (id >= from) missed += Number(isDue(id) && !seen.has(id));
      else [least, most] = [least + Number(isDue(id)), most + Number(mayShow(id))];
    }
    if (missed > 0 || earlier < least) yield `stale read: ${which} missed a transfer that had committed`;
    if (seen.size < listed.length || earlier > most || !listed.every(mayShow))
      yield `dirty read: ${which} showed a transfer twice, or one that had not committed`;
  }
}
