// What is worked out from the catalog holds for every statement that sees the same catalog in the same way.
import type { ClusterState } from '@colonnade/catalog';
import { LRUCache } from 'lru-cache';
import type { NameContext } from '../session/contexts.ts';
import { refusesPolicies } from './policies.ts';
import { temporarySchema } from './temporary.ts';

/** The state's other maps are its catalog. A transaction's own changes make new ones, as committed changes do. */
const NOT_CATALOG = ['data', 'changedAt', 'counters', 'positions', 'jobs', 'progress', 'replicationSlots', 'covers'];

const serials = new WeakMap<object, number>();
let lastSerial = 0;

function serialOf(map: object): number {
  const serial = serials.get(map) ?? ++lastSerial;
  serials.set(map, serial);
  return serial;
}

/** Equal for statements that have the same definitions and the same privileges. */
function catalogKey({ state, authority }: NameContext): string {
  const maps = Object.entries(state).filter(([name, value]) => value instanceof Map && !NOT_CATALOG.includes(name));
  return `${maps.map(([, map]) => serialOf(map))} ${authority.catalogVersion}`;
}

/** Equal for statements in which one text is bound alike, if that reads neither the clock nor the system catalog. */
export function bindingKey(context: NameContext): string {
  const { user, actor, database, settings } = context;
  const who = [user.id, actor.id, database.id, temporarySchema(context)?.id, settings.searchPath, settings.timeZone];
  return `${JSON.stringify(who)} ${refusesPolicies(context)} ${catalogKey(context)}`;
}

/** Every release of pg_dump turns this parameter off, whatever name it connects under. It means nothing else here. */
export const isDumping = ({ settings }: NameContext): boolean => settings.others?.get('synchronize_seqscans') === 'off';

type Memory = Map<unknown, unknown>;

/** For each way to see the catalog, only what was made of the last one seen. */
const memories = new LRUCache<string, { readonly catalog: string; readonly memory: Memory }>({ max: 16 });
const inUse = new WeakMap<NameContext, { readonly state: ClusterState; readonly memory: Memory }>();

function memoryOf(context: NameContext): Memory {
  const { state, actor, database, settings } = context;
  const known = inUse.get(context);
  if (known?.state === state) return known.memory;
  const who = [actor.id, database.id, temporarySchema(context)?.id, isDumping(context)];
  const [viewer, catalog] = [JSON.stringify([who, settings.searchPath, settings.timeZone]), catalogKey(context)];
  const last = memories.get(viewer);
  const memory = last?.catalog === catalog ? last.memory : new Map();
  memories.set(viewer, { catalog, memory });
  inUse.set(context, { state, memory });
  return memory;
}

/** `make` may read only the catalog, the role, the search path and the time zone. */
export function remembered<T>(context: NameContext, key: unknown, make: () => T): T {
  const memory = memoryOf(context);
  if (!memory.has(key)) memory.set(key, make());
  return memory.get(key) as T;
}

/** `make` may also read the tables' segments and the sequences' positions. */
export function rememberedUntilWrite<T>(
  context: NameContext & Pick<ClusterState, 'positions'>,
  key: unknown,
  make: () => T,
): T {
  const now = `${serialOf(context.state.data)} ${serialOf(context.positions)}`;
  const last = remembered(context, key, (): { at?: string; value?: T } => ({}));
  if (last.at !== now) Object.assign(last, { value: make(), at: now });
  return last.value as T;
}

/** The same function, which runs once for each catalog and way to see it. */
export function remembering<Context extends NameContext, T>(make: (context: Context) => T): (context: Context) => T {
  return (context) => remembered(context, make, () => make(context));
}
