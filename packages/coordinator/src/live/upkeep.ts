import { setTimeout as sleep } from 'node:timers/promises';
import { type ClusterState, dataOf, FIRST_ADMIN, isCurrent, isLive, type StoredTable } from '@colonnade/catalog';
import { type ColonnadeError, present, query, toColonnadeError } from '@colonnade/protocol';
import { Call } from '../calls/call.ts';
import type { CallServices } from '../calls/open-statement.ts';
import { nextStepAsOwner } from '../definitions/views/live.ts';
import { loginAs } from '../session/caller.ts';

const TICK_MS = 100;
const SEAL_MS = 2000;
const RETRY_MS = 30_000;
/** While a view's tables are being written, its upkeep rests so many times as long as it works. */
const REST_FACTOR = 19;

interface Progress {
  sealedAt: number;
  restsUntil: number;
  /** The version of the catalog when there was last nothing to do. */
  settledAt?: number | undefined;
}

/** The leader's background work for live views. Gives a function that stops it. */
export function keepLiveViews(services: CallServices, report: (error: ColonnadeError) => void): () => Promise<void> {
  const stopping = new AbortController();
  const { signal } = stopping;
  const { log } = services.transactions;
  const known = new Map<number, Progress>();
  let views = { of: undefined as ClusterState['tables'] | undefined, list: [] as StoredTable[] };

  const tend = async (state: ClusterState, view: StoredTable, progress: Progress): Promise<boolean> => {
    const started = performance.now();
    const seals = started - progress.sealedAt > SEAL_MS;
    if (started < progress.restsUntil || (progress.settledAt === state.catalogVersion && !isBehind(state, view, seals)))
      return false;
    if (seals) progress.sealedAt = started;
    const worked = await step(services, state, view, seals, signal);
    progress.settledAt = worked ? undefined : state.catalogVersion;
    const now = performance.now();
    if (isWrittenSince(await log.head(signal), view, state.version))
      progress.restsUntil = now + (now - started) * REST_FACTOR;
    return worked;
  };
  const round = async (): Promise<boolean> => {
    const state = await log.head(signal);
    if (views.of !== state.tables) views = { of: state.tables, list: [...state.tables.values()].filter(isLive) };
    for (const id of known.keys()) if (!state.tables.has(id)) known.delete(id);
    let more = false;
    for (const view of views.list) {
      const progress = known.get(view.id) ?? { sealedAt: 0, restsUntil: 0 };
      known.set(view.id, progress);
      const worked = await tend(state, view, progress).catch((thrown: unknown) => {
        const error = toColonnadeError(thrown);
        if (signal.aborted || error.code === '40001') return;
        progress.restsUntil = performance.now() + RETRY_MS;
        report(error);
      });
      more ||= worked === true;
    }
    return more;
  };
  const loop = (async (): Promise<void> => {
    // A log that cannot be read is reported by the rest of the upkeep.
    for (let more = false; await sleep(more ? 0 : TICK_MS, true, { signal }).catch(() => false); )
      more = await round().catch(() => false);
  })();
  return async () => {
    stopping.abort();
    await loop;
  };
}

function isBehind({ covers }: ClusterState, view: StoredTable, seals: boolean): boolean {
  const cover = covers.get(view.id);
  // An emptied table is no longer listed, so a view is also looked at now and then.
  return seals || !!cover?.tables.some(({ parts }) => parts.some((part) => !isCurrent(cover, part)));
}

function isWrittenSince(state: ClusterState, view: StoredTable, version: number): boolean {
  const { tables = [], others = [] } = state.covers.get(view.id) ?? {};
  return [...tables.map(({ table }) => table), ...others].some((id) => dataOf(state, id).writtenAt > version);
}

async function step(
  services: CallServices,
  state: ClusterState,
  view: StoredTable,
  seals: boolean,
  signal: AbortSignal,
): Promise<boolean> {
  const database = present(state.databases.get(present(state.schemas.get(view.schema)).database)).name;
  // The first admin's login can never be taken away.
  const login = loginAs(present(state.roles.get(FIRST_ADMIN)));
  const caller = { login, database, session: undefined, signal, keepsTime: true };
  const call = new Call(services, caller, query.Query.create(), `upkeep of materialized view ${view.name}`);
  try {
    const context = await call.context();
    const actions = await nextStepAsOwner(context, view.id, seals);
    context.transaction.add(actions);
    await context.transaction.commit(signal);
    return actions.length > 0;
  } finally {
    call.close();
  }
}
