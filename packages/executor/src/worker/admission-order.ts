// Which of the queries that wait for a node goes next, and which of those that run give way.
import type { node } from '@colonnade/protocol';

export interface Claim extends Readonly<node.Share> {
  /** The queries of one statement count as one against `mostRunning`. */
  readonly statement: string;
  readonly bytes: number;
  /** How many that came later have gone ahead of it, while it was the first of its role. */
  readonly passed?: number;
}

export interface Capacity {
  readonly bytes: number;
  /** Whether more may be promised than there is, because what does not fit spills. */
  readonly spills: boolean;
}

/** These three are shares of the capacity. A short query asks for no more than the first. */
const SHORT = 1 / 8;
/** Beyond the capacity, for short queries only. */
const SHORT_MARGIN = 1 / 4;
/** Beyond the capacity, for a role that has no long query running while another has several. */
const NEWCOMER_MARGIN = 1 / 2;
export const MOST_PASSED = 8;

const isShort = ({ bytes }: Claim, capacity: Capacity): boolean => capacity.spills && bytes <= capacity.bytes * SHORT;

const bytesOf = (claims: readonly Claim[]): number => claims.reduce((sum, { bytes }) => sum + bytes, 0);

/** Of each role that is below its limit, the first long claim and the first short one, in the order that they came. */
export function contenders<T extends Claim>(running: readonly Claim[], waiting: readonly T[], capacity: Capacity): T[] {
  const statements = new Map<number, Set<string>>();
  for (const { role, statement } of running) statements.set(role, (statements.get(role) ?? new Set()).add(statement));
  const firsts = new Map<string, T>();
  for (const claim of waiting) {
    const own = statements.get(claim.role);
    const isAllowed = !own || own.size < (claim.mostRunning ?? Infinity) || own.has(claim.statement);
    const key = `${claim.role} ${isShort(claim, capacity)}`;
    if (isAllowed && !firsts.has(key)) firsts.set(key, claim);
  }
  return [...firsts.values()];
}

/**
 * The best claim is the one that would leave its role with the least for its weight. Only the margins let another go
 * before it, and a claim that has often been passed is the best of all, so none waits for ever.
 */
export function nextToAdmit<T extends Claim>(
  running: readonly Claim[],
  waiting: readonly T[],
  capacity: Capacity,
): T | undefined {
  const held = new Map<number, number>();
  for (const { role, bytes } of running) held.set(role, (held.get(role) ?? 0) + bytes);
  const rank = ({ role, bytes, weight, passed = 0 }: Claim): number =>
    passed >= MOST_PASSED ? 0 : ((held.get(role) ?? 0) + bytes) / weight;
  const order = contenders(running, waiting, capacity).sort((a, b) => rank(a) - rank(b));
  const long = running.filter((claim) => !isShort(claim, capacity));
  const shortBytes = bytesOf(running) - bytesOf(long);
  const shortRoom = capacity.bytes * SHORT_MARGIN - shortBytes;
  const room = capacity.bytes - bytesOf(long) + Math.min(0, shortRoom);
  const [best] = order;
  if (!best || best.bytes <= room) return best;
  const longRoles = new Set(long.map(({ role }) => role));
  const isCrowded = capacity.spills && longRoles.size < long.length;
  return order.find((claim) => {
    if (isShort(claim, capacity) && claim.bytes <= shortRoom) return true;
    const isNewcomer = claim === best && isCrowded && !longRoles.has(claim.role);
    return isNewcomer && claim.bytes <= room + capacity.bytes * NEWCOMER_MARGIN;
  });
}

/** A query that has run for this long gives way to the roles that ask for less. */
export const PATIENCE_MS = 100;
/** After this long, it gives way to any query that has only just begun. */
const OLD_MS = 2000;

/** Those of `running` that should leave the processors to the others. */
export function thoseThatYield<T extends Claim & { readonly ms: number }>(
  running: readonly T[],
  waiting: readonly Claim[],
): T[] {
  const counts = new Map<number, number>();
  for (const { role } of [...running, ...waiting]) counts.set(role, (counts.get(role) ?? 0) + 1);
  const demand = ({ role, weight }: Claim): number => (counts.get(role) ?? 0) / weight;
  const least = Math.min(...running.map(demand));
  const leastOfNew = Math.min(...running.filter(({ ms }) => ms < PATIENCE_MS).map(demand));
  return running.filter(
    (one) => (one.ms >= PATIENCE_MS && demand(one) > least) || (one.ms >= OLD_MS && demand(one) >= leastOfNew),
  );
}
