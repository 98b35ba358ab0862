import { typeName } from '@colonnade/catalog';
import { decodeBatch, decodeSchema } from '@colonnade/client';
import type { Caller, Coordinator } from '@colonnade/coordinator';
import { present, type query, type SqlResult } from '@colonnade/protocol';
import type { Statement } from '@colonnade/sql';
import type { Schema } from 'apache-arrow';

/** About what JSON adds to a value. */
const CHARACTERS_AROUND = 4;

/** What a reply may still hold. */
interface Room {
  readonly rowsEach: number;
  characters: number;
}

/** Runs one statement, and keeps the rows that there is room for. */
export async function collectResult(
  coordinator: Coordinator,
  caller: Caller,
  request: Pick<query.Query, 'sql' | 'parameters' | 'mdx'> & { readonly statement: Statement },
  room: Room,
): Promise<SqlResult> {
  const startedAt = performance.now();
  const rows: (string | null)[][] = [];
  let columns: SqlResult['columns'] = [];
  let schema: Schema | undefined;
  let truncated = false;
  let outcome: Pick<query.Outcome, 'tag' | 'notices'> = { tag: 'SELECT', notices: [] };
  const replies = coordinator.run(caller, {
    ...request,
    textValues: true,
    onFields(fields) {
      columns = fields.map(({ name, type }) => ({ name, type: typeName(type) }));
    },
  });
  for await (const reply of replies) {
    if (!('header' in reply)) outcome = reply;
    else if (!schema) schema = decodeSchema(reply.header);
    else truncated ||= !takeRows(decodeBatch(schema, reply), rows, room);
    // A write has been committed by now, and its tag is still to come.
    if (truncated && request.statement.kind === 'select') break;
  }
  const { tag, notices } = outcome;
  return { columns, rows, truncated, tag, notices, milliseconds: Number((performance.now() - startedAt).toFixed(1)) };
}

/** Gives false if some did not fit. */
function takeRows(batch: ReturnType<typeof decodeBatch>, rows: (string | null)[][], room: Room): boolean {
  const vectors = batch.schema.fields.map((_, position) => present(batch.getChildAt(position)));
  for (let at = 0; at < batch.numRows; at++) {
    if (rows.length === room.rowsEach) return false;
    const row: (string | null)[] = vectors.map((vector) => vector.get(at));
    room.characters -= row.reduce((sum, value) => sum + (value?.length ?? 0) + CHARACTERS_AROUND, 0);
    if (room.characters < 0) return false;
    rows.push(row);
  }
  return true;
}
