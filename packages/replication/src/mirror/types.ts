// Makes the publisher's enums, domains, composite types and opaque types, and follows their changes.
import { fieldsOf, labelsOf, type Mirror, type MirroredType } from '@colonnade/catalog';
import { defineOpaque, requireSchema } from '@colonnade/coordinator';
import { ColonnadeError, present } from '@colonnade/protocol';
import { quoteIdentifier } from '@colonnade/sql';
import pg from 'pg';
import { nameOf } from '../postgres/published-tables.ts';
import { ColumnTypes } from './column-types.ts';
import { sameParts, typesWhere } from './compare.ts';
import type { Definer } from './definer.ts';
import type { Shapes } from './shapes.ts';

export interface FollowedTypes {
  readonly columnTypes: ColumnTypes;
  /** The publisher's types that have a new type here. */
  readonly remade: ReadonlySet<number>;
  /** Those here that no published column needs any more. */
  readonly spare: readonly MirroredType[];
}

/** A type with other attributes is made anew, since one that a table has can hardly be altered. */
export async function followTypes(definer: Definer, mirror: Mirror, shapes: Shapes): Promise<FollowedTypes> {
  const remade = typesWhere(mirror, shapes, (old, now) => !sameParts(old, now));
  const standing = mirror.types.filter(({ target }) => definer.context.state.types.has(target ?? -1));
  const kept = new Map(standing.filter(({ id }) => !remade.has(id)).map((type) => [type.id, type]));
  const spare = standing.filter(({ id }) => remade.has(id) || !shapes.types.some((type) => type.id === id));
  for (const wanted of [...shapes.types, ...shapes.tables]) {
    const holder = definer.holderOf(wanted);
    if (holder !== undefined && spare.some(({ target }) => target === holder)) await definer.setAside(holder);
  }
  await definer.rename(
    shapes.types.flatMap((now) => (kept.has(now.id) ? [{ ...now, target: present(kept.get(now.id)?.target) }] : [])),
  );
  const columnTypes = new ColumnTypes(definer);
  const follow = async (now: MirroredType): Promise<void> => {
    if (columnTypes.types.some(({ id }) => id === now.id)) return;
    for (const part of shapes.types.filter(({ id }) => now.parts.some(({ type }) => type === id))) await follow(part);
    const old = kept.get(now.id);
    const target = old?.target ?? (await make(definer, columnTypes, now));
    if (old) await renameLabels(definer, old, now);
    if (now.kind === 'enum') await addLabels(definer, present(target), now);
    columnTypes.types.push({ ...now, target });
  };
  for (const type of shapes.types) await follow(type);
  return { columnTypes, remade, spare };
}

/** Gives nothing for a type that needs, or can have, no definition here. */
async function make(definer: Definer, types: ColumnTypes, now: MirroredType): Promise<number | undefined> {
  const { kind, schema, name, labels, parts } = now;
  if (kind === 'array' || kind === 'other' || (kind === 'opaque' && name === 'citext')) return undefined;
  if (!parts.every((part) => types.baseName(part))) return undefined;
  const holder = definer.holderOf(now);
  if (holder !== undefined) return adopt(definer, holder, now);
  await definer.makeSchema(schema);
  const { context } = definer;
  const declared = parts.map((part) => `${types.baseName(part)}${types.declare(part).collate}`);
  const attributes = parts.map((part, at) => `${quoteIdentifier(part.name)} ${declared[at]}`);
  if (kind === 'opaque') await defineOpaque(context, requireSchema(context, schema), name);
  else if (kind === 'domain') await definer.attempt(`CREATE DOMAIN ${nameOf(now)} AS ${declared[0]}`);
  else if (kind === 'composite') await definer.attempt(`CREATE TYPE ${nameOf(now)} AS (${attributes})`);
  else await definer.run(`CREATE TYPE ${nameOf(now)} AS ENUM (${labels.map(({ label }) => pg.escapeLiteral(label))})`);
  return definer.holderOf(now);
}

/** Another subscription may have made it, or an earlier one. */
function adopt(definer: Definer, id: number, now: MirroredType): number {
  const { type, domain } = definer.context.state.types.get(id) ?? {};
  const kind = domain ? 'domain' : type?.kind === 'row' ? 'composite' : type?.kind;
  const theirs = [...now.labels.map(({ label }) => label), ...now.parts.map(({ name }) => name)];
  const labels = type?.kind === 'enum' ? labelsOf(type).map(({ label }) => label) : [];
  const own = type?.kind === 'row' ? fieldsOf(type).map(({ name }) => name) : labels;
  const shared = kind === 'enum' ? theirs.filter((label) => own.includes(label)) : theirs;
  if (kind === now.kind && (domain || JSON.stringify(own) === JSON.stringify(shared))) return id;
  throw new ColonnadeError('42710', `type "${now.schema}.${now.name}" already exists, and is not the publisher's`, {
    detail: 'Rename or drop it.',
  });
}

function labelsHere(definer: Definer, id: number): string[] {
  const { type } = present(definer.context.state.types.get(id));
  return type.kind === 'enum' ? labelsOf(type).map(({ label }) => label) : [];
}

async function renameLabels(definer: Definer, old: MirroredType, now: MirroredType): Promise<void> {
  const target = present(old.target);
  const here = labelsHere(definer, target);
  const renamed = old.labels.flatMap(({ id, label: from }) => {
    const to = now.labels.find((label) => label.id === id)?.label ?? from;
    return to !== from && here.includes(from) ? [{ from, via: `colonnade_moving_${id}`, to }] : [];
  });
  const rename = (from: string, to: string): Promise<void> =>
    definer.run(
      `ALTER TYPE ${definer.sqlName(target)} RENAME VALUE ${pg.escapeLiteral(from)} TO ${pg.escapeLiteral(to)}`,
    );
  for (const { from, via } of renamed) await rename(from, via);
  for (const { via, to } of renamed) await rename(via, to);
}

async function addLabels(definer: Definer, target: number, { labels }: MirroredType): Promise<void> {
  const here = new Set(labelsHere(definer, target));
  for (const [at, { label }] of labels.entries()) {
    if (here.has(label)) continue;
    const next = labels.slice(at).find((other) => here.has(other.label));
    const place = next ? `BEFORE ${pg.escapeLiteral(next.label)}` : '';
    await definer.run(`ALTER TYPE ${definer.sqlName(target)} ADD VALUE ${pg.escapeLiteral(label)} ${place}`);
  }
}
