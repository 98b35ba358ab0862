import { BIGINT, type ScalarType, type SqlType, TEXT, type Value } from '@colonnade/catalog';
import { COUNT_MEASURE, cubeNameOf, type MdxResult, type PivotColumn, parseMdx, runMdx } from '@colonnade/cube';
import { type Batch, batchOfColumns, resultSchemaHeader, resultType, textSchemaHeader } from '@colonnade/kernel';
import { ColonnadeError, hasCode, present } from '@colonnade/protocol';
import { parseValue } from '@colonnade/sql';
import type { BindingContext, ReadContext, Using } from '../session/contexts.ts';
import { type Result, type StatementOf, textResult } from '../statements/result.ts';
import { openQueryCube } from './cluster/query-cube.ts';
import { openDataCube } from './data-cube.ts';
import { requireCube, requireReadable } from './lookup.ts';

const BATCH_CELLS = 2 ** 16;
/** A double holds every integer of this many digits. */
const EXACT_DIGITS = 15;
const MOST_NOTICES = 10;
const NOTHING: MdxResult = { columns: [{ name: COUNT_MEASURE, type: BIGINT, values: [] }], missing: [] };

export async function mdx(
  context: ReadContext & Using<'cubePeers' | 'transactions'>,
  { text, totals, explain }: StatementOf<'mdx'>,
): Promise<Result> {
  if (context.request.parameters.length > 0) throw new ColonnadeError('22023', 'an MDX query takes no parameters');
  const query = parseMdx(text);
  const { text: name, position } = cubeNameOf(query);
  const cube = requireCube(context, name, position);
  requireReadable(context, cube);
  const passes: (readonly string[])[] = [];
  const note = explain ? (lines: readonly string[]): void => void passes.push(lines) : undefined;
  const source = cube.kind === 'data' ? openDataCube(context, cube, note) : await openQueryCube(context, cube, note);
  const { columns, missing } = await runMdx(query, source, totals)
    .catch((error: unknown) => (source.vacant && hasCode(error, '42703') ? NOTHING : Promise.reject(error)))
    .finally(() => source.close?.());
  if (source.vacant) context.notices.push(`no data cube has joined query cube "${cube.name}"`);
  context.notices.push(...missing.slice(0, MOST_NOTICES).map((member) => `member ${member} does not exist`));
  if (!explain) return resultOf(context, columns);
  const lines = passes.flatMap((pass, at) => [`Pass ${at + 1}`, ...pass.map((line) => `  ${line}`)]);
  return textResult(context, 'EXPLAIN', 'QUERY PLAN', lines);
}

function resultOf({ request }: BindingContext, columns: readonly PivotColumn[]): Result {
  request.onFields?.(columns);
  const types = columns.map(({ type }) => (request.textValues ? TEXT : resultType(type)));
  const readers = types.map(readerOf);
  const rowCount = columns[0]?.values.length ?? 0;
  const batches: Batch[] = [];
  for (let start = 0, size = Math.ceil(BATCH_CELLS / columns.length); start < rowCount; start += size) {
    const cells = readers.map((read, at) => {
      const texts = present(columns[at]).values.slice(start, start + size);
      return read ? texts.map((text) => (text === null ? null : read(text))) : texts;
    });
    batches.push(batchOfColumns(types, cells));
  }
  const schema = (request.textValues ? textSchemaHeader : resultSchemaHeader)(columns);
  return { tag: `SELECT ${rowCount}`, rowCount, rows: { schema, batches } };
}

/** The text is the kernel's own, so the commonest types need no checking. Text itself needs no reader. */
function readerOf(type: SqlType): ((text: string) => Value) | undefined {
  if (type.kind === 'text') return undefined;
  if (type.kind === 'double' || type.kind === 'integer') return Number;
  if (type.kind === 'decimal' && type.scale > 0) return (text) => integerOf(text.replace('.', ''));
  if (type.kind === 'bigint' || type.kind === 'decimal') return integerOf;
  return (text) => parseValue(text, type as ScalarType, 'UTC');
}

function integerOf(digits: string): number | bigint {
  return digits.length > EXACT_DIGITS ? BigInt(digits) : Number(digits);
}
