// Files travel to the server in streams, each of which has one set of columns.

import { MAX_DECIMAL_PRECISION, type SqlType, sameType, typeName } from '@colonnade/catalog';
import type { ArrowMessage } from '@colonnade/client';
import { type Field, schemaHeader } from '@colonnade/kernel';
import { ColonnadeError, groupBy, toColonnadeError } from '@colonnade/protocol';
import type { Load } from './context.ts';
import { rowsOf, type Source } from './source.ts';

/** From the narrowest to the widest. */
const INTEGERS: readonly SqlType['kind'][] = ['smallint', 'integer', 'bigint'];

export interface Stream {
  readonly fields: readonly Field[];
  readonly sources: readonly Source[];
}

/** A new table needs all its columns at once. In one that exists, a column that a stream leaves out takes its default. */
export function streamsOf({ target }: Load, sources: readonly Source[]): Stream[] {
  const groups = groupBy(sources, ({ columns }) =>
    target ? JSON.stringify(columns.map(({ name, type }) => [name, typeName(type)]).sort()) : '',
  );
  return [...groups.values()].map((group) => ({ fields: commonFields(group), sources: group }));
}

function commonFields(sources: readonly Source[]): Field[] {
  const types = new Map<string, SqlType>();
  for (const { file, columns } of sources) {
    for (const { name, type } of columns) {
      const earlier = types.get(name) ?? type;
      const common = commonType(earlier, type);
      if (!common) {
        const problem = `column "${name}" is ${typeName(type)} in ${file}, and ${typeName(earlier)} in another file`;
        throw new ColonnadeError('42804', problem, { hint: 'Create the table first.' });
      }
      types.set(name, common);
    }
  }
  return [...types].map(([name, type]) => ({ name, type }));
}

function commonType(a: SqlType, b: SqlType): SqlType | undefined {
  if (sameType(a, b)) return a;
  // A value that is too large for the greater scale is an error, and none is rounded.
  if (a.kind === 'decimal' && b.kind === 'decimal') {
    const scale = Math.max(a.scale, b.scale);
    const whole = Math.max(a.precision - a.scale, b.precision - b.scale);
    return { kind: 'decimal', precision: Math.min(whole + scale, MAX_DECIMAL_PRECISION), scale };
  }
  const [first, second] = [INTEGERS.indexOf(a.kind), INTEGERS.indexOf(b.kind)];
  return first < 0 || second < 0 ? undefined : first > second ? a : b;
}

export async function* messagesOf(
  { kernel }: Load,
  { fields, sources }: Stream,
  onRows: (count: number) => void,
): AsyncGenerator<ArrowMessage> {
  yield { header: schemaHeader(fields), body: new Uint8Array() };
  const types = fields.map(({ type }) => type);
  for (const source of sources) {
    const values = fields.map(({ name, type }) => {
      const column = source.columns.find((candidate) => candidate.name === name);
      return `CAST(${column?.sql ?? 'NULL'} AS ${typeName(type)})`;
    });
    let sent = 0;
    try {
      for await (const batch of kernel.batches(values, rowsOf(source), types)) {
        yield batch;
        sent += batch.rows;
        onRows(batch.rows);
      }
    } catch (error) {
      throw new ColonnadeError('22P04', `cannot read ${source.file}: ${toColonnadeError(error).message}`);
    }
    if (sent !== source.rows) throw new ColonnadeError('22P04', `${source.file} changed while it was being loaded`);
  }
}
