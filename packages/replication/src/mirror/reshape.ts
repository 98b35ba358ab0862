import type { Mirror, MirroredTable } from '@colonnade/catalog';
import { applyChanges, type KeyedChange, setViewsAside, viewText } from '@colonnade/coordinator';
import { present } from '@colonnade/protocol';
import type { Definer } from './definer.ts';
import type { Shapes } from './shapes.ts';
import type { Step } from './steps.ts';
import { TableChange } from './table-change.ts';
import { followTypes } from './types.ts';

/** Gives the tables here the publisher's definitions. `fill` brings their rows to the same moment. */
export async function reshape(
  definer: Definer,
  mirror: Mirror,
  shapes: Shapes,
  steps: readonly Step[],
  fill: (tables: readonly MirroredTable[], types: Mirror['types']) => Promise<void>,
): Promise<Mirror> {
  const { context } = definer;
  const kept = steps.flatMap(({ old, now, copy }) => (old ? [{ ...now, target: old.target, copy }] : []));
  const targets = new Set(kept.map(({ target }) => target));
  const left = mirror.tables.filter(({ target }) => context.state.tables.has(target) && !targets.has(target));
  async function* truncates(): AsyncGenerator<KeyedChange> {
    for (const { target, copy } of kept) if (copy) yield { kind: 'truncate', table: definer.table(target) };
  }
  await applyChanges(context, truncates());
  for (const wanted of [...shapes.tables, ...shapes.types]) {
    const holder = definer.holderOf(wanted);
    if (holder !== undefined && left.some(({ target }) => target === holder)) await definer.setAside(holder);
  }
  const types = await followTypes(definer, mirror, shapes);
  await definer.rename(kept);
  const changes = steps.map((step) => new TableChange(definer, types, step));
  for (const change of changes) await change.renameColumns();
  const upset = changes.flatMap(({ upsets }) => upsets);
  const views = setViewsAside(context, upset, (view) => viewText(context, view));
  const tables: MirroredTable[] = [];
  for (const change of changes) tables.push(await change.begin());
  // A copy may take hours, and would be made again at each attempt.
  views.check();
  await fill(tables, types.columnTypes.types);
  for (const [at, change] of changes.entries()) await change.finish(present(tables[at]));
  views.rebind();
  const spare = [];
  for (const type of types.spare.toReversed()) {
    const target = present(type.target);
    const isReplaced = definer.holderOf(type) !== target;
    const stays = !isReplaced || (await definer.attempt(`DROP TYPE ${definer.sqlName(target)}`));
    // One that has been made anew gives up its OID to its successor.
    if (stays) spare.unshift(types.remade.has(type.id) ? { ...type, id: 0 } : type);
  }
  return {
    tables: [...left.map((table) => ({ ...table, ...definer.nameOf(table.target), left: true })), ...tables],
    types: [...spare, ...types.columnTypes.types],
  };
}
