import { namesInCondition, type ReadContext, readRows, type Selection } from '@colonnade/coordinator';
import { replication } from '@colonnade/protocol';
import type { Step } from './steps.ts';

type Start = Partial<replication.ChangeStart>;

export async function* sendStep(context: ReadContext, step: Step): AsyncGenerator<replication.ChangeMessage> {
  const { table, removed, added } = step;
  const started = (start: Start): replication.ChangeMessage => ({
    message: { $case: 'start', value: { ...replication.ChangeStart.create(), ...start, table } },
  });
  async function* send(start: Start, selection: Omit<Selection, 'table'>): AsyncGenerator<replication.ChangeMessage> {
    let batches = 0;
    for await (const { schema, batch } of readRows(context, { ...selection, table })) {
      if (batches++ === 0) yield started({ ...start, schema });
      yield { message: { $case: 'rows', value: batch } };
    }
  }
  if (step.truncate) yield started({ kind: 'truncate' });
  for (const cause of ['delete', 'update'] as const) {
    for (const { whole, ...selection } of waysToFind(step))
      yield* send({ kind: 'remove', update: cause === 'update', whole }, { ...selection, rows: removed[cause] });
  }
  const columns = table.columns.map(({ id }) => id);
  const key = table.columns.filter(({ id }) => table.key.includes(id)).map(({ name }) => name);
  yield* send({ kind: 'replace', key }, { columns, rows: added.update });
  yield* send({ kind: 'insert' }, { columns, rows: added.insert });
  yield* send({ kind: 'insert' }, { columns, rows: step.copied, inverted: true });
}

/** A key with a NULL in it is not unique, so such a row is found by all its values. */
function waysToFind({ table }: Step): (Pick<Selection, 'columns' | 'condition'> & { whole: boolean })[] {
  const byAll = { whole: true, columns: table.columns.map(({ id }) => id) };
  if (table.key.length === 0) return [byAll];
  const byKey = { whole: false, columns: table.key };
  const nullable = table.columns.filter(({ id, notNull }) => !notNull && table.key.includes(id)).map(({ id }) => id);
  if (nullable.length === 0) return [byKey];
  const hasNull = namesInCondition(table, nullable)
    .map((name) => `${name} IS NOT DISTINCT FROM NULL`)
    .join(' OR ');
  return [
    { ...byKey, condition: `NOT (${hasNull})` },
    { ...byAll, condition: hasNull },
  ];
}
