// Version 0.1.0 had no sequences: an identity or serial column counted its own values.
import { present } from '@colonnade/protocol';
import { freeName } from '../free-name.ts';
import { relationNamesOf, type Table, type TableColumn } from '../tables.ts';
import { rangeOf, type Sequence, type SequencePosition } from './sequence.ts';

export interface Upgraded {
  readonly tables: readonly Table[];
  readonly sequences: readonly { readonly sequence: Sequence; readonly position: SequencePosition | undefined }[];
}

const countsItself = ({ identity }: TableColumn): boolean => !!identity && identity.sequence === undefined;

/** The name of the counter that such a column had. */
export function identityCounter(table: number, { id, identity }: TableColumn): string {
  return `${table}.${id}.${identity?.restart ?? 0}`;
}

/**
 * Gives each such column a sequence that goes on where it was. Their ids are those from `firstId` on. `countOf` says how
 * many values a column has given out. Only the tables that change are in the result.
 */
export function withSequences(
  all: readonly Table[],
  firstId: number,
  countOf: (table: Table, column: TableColumn) => number,
): Upgraded {
  const old = all.filter(({ columns }) => columns.some(countsItself));
  const ids = new Map<string, number>();
  const taken = new Map(old.map(({ schema }) => [schema, new Set<string>()]));
  for (const table of all) for (const name of relationNamesOf(table)) taken.get(table.schema)?.add(name);
  const sequences = old.flatMap((table) =>
    table.columns
      .filter((column) => countsItself(column) && column.identity?.from === undefined)
      .map((column) => {
        const [id, names] = [firstId + ids.size, present(taken.get(table.schema))];
        const name = freeName(`${table.name}_${column.name}`, 'seq', names);
        names.add(name);
        ids.set(`${table.id}.${column.name}`, id);
        const sequence = { id, name, ...sequenceOf(table, column) };
        return { sequence, position: positionAfter(sequence, BigInt(countOf(table, column))) };
      }),
  );
  const upgraded = (table: Table, column: TableColumn): TableColumn => {
    if (!column.identity || !countsItself(column)) return column;
    const { always, from } = column.identity;
    const sequence = ids.get(`${from ?? table.id}.${column.name}`);
    return { ...column, identity: sequence === undefined ? undefined : { always, from, sequence } };
  };
  return {
    sequences,
    tables: old.map((table) => ({ ...table, columns: table.columns.map((column) => upgraded(table, column)) })),
  };
}

function sequenceOf({ id, schema, owner }: Table, column: TableColumn): Omit<Sequence, 'id' | 'name'> {
  const { start = 1, increment = 1 } = present(column.identity);
  const type = column.type.kind as Sequence['type'];
  const { min, max } = rangeOf(type);
  return {
    schema,
    owner,
    grants: [],
    type,
    start: String(start),
    increment: String(increment),
    min: String(increment > 0 ? 1 : min),
    max: String(increment > 0 ? max : -1),
    cache: '1',
    cycle: false,
    ownedBy: { table: id, column: column.id },
    identity: true,
    run: { number: 0, id: '', first: String(start) },
  };
}

/** A column that has overflowed has counted past its end. */
function positionAfter({ start, increment, min, max }: Sequence, count: bigint): SequencePosition | undefined {
  if (count === 0n) return undefined;
  const last = BigInt(start) + BigInt(increment) * (count - 1n);
  return { last: last < BigInt(min) ? min : last > BigInt(max) ? max : String(last), called: true };
}
