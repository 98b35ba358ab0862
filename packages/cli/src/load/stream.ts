// The files of one load travel as one stream, so they have to agree on its columns.
import { type SqlType, sameType, TEXT, typeName } from '@colonnade/catalog';
import type { ArrowMessage } from '@colonnade/client';
import { type Field, schemaHeader } from '@colonnade/kernel';
import { ColonnadeError, toColonnadeError } from '@colonnade/protocol';
import type { Load } from './load.ts';
import type { Source } from './source.ts';

/** From the narrowest to the widest. */
const INTEGERS: readonly SqlType['kind'][] = ['smallint', 'integer', 'bigint'];
/** DuckDB's text for these is not PostgreSQL's. */
const WITHOUT_TEXT: readonly SqlType['kind'][] = ['bytea', 'array'];

export function commonFields({ target }: Load, sources: readonly Source[]): Field[] {
  const types = new Map<string, SqlType>();
  for (const { file, columns } of sources) {
    for (const { name, type } of columns) {
      const earlier = types.get(name) ?? type;
      const common = commonType(earlier, type, target !== undefined);
      if (!common) {
        const problem = `column "${name}" is ${typeName(type)} in ${file}, and ${typeName(earlier)} in another file`;
        throw new ColonnadeError('42804', problem, {
          hint: target ? 'Load them one by one.' : 'Create the table first.',
        });
      }
      types.set(name, common);
    }
  }
  return [...types].map(([name, type]) => ({ name, type }));
}

function commonType(a: SqlType, b: SqlType, textWillDo: boolean): SqlType | undefined {
  if (sameType(a, b)) return a;
  const [rankOfA, rankOfB] = [INTEGERS.indexOf(a.kind), INTEGERS.indexOf(b.kind)];
  if (rankOfA >= 0 && rankOfB >= 0) return rankOfA > rankOfB ? a : b;
  return textWillDo && !WITHOUT_TEXT.includes(a.kind) && !WITHOUT_TEXT.includes(b.kind) ? TEXT : undefined;
}

export async function* messagesOf(
  { reader }: Load,
  sources: readonly Source[],
  fields: readonly Field[],
  onRows: (count: number) => void,
): AsyncGenerator<ArrowMessage> {
  yield { header: schemaHeader(fields), body: new Uint8Array() };
  const types = fields.map(({ type }) => type);
  for (const { file, from, columns } of sources) {
    const values = fields.map(({ name, type }) => {
      const column = columns.find((candidate) => candidate.name === name);
      return column && sameType(column.type, type) ? column.sql : `CAST(${column?.sql ?? 'NULL'} AS ${typeName(type)})`;
    });
    try {
      for await (const batch of reader.batches(values, from, types)) {
        yield batch;
        onRows(batch.rows);
      }
    } catch (error) {
      throw new ColonnadeError('22P04', `cannot read ${file}: ${toColonnadeError(error).message}`);
    }
  }
}
