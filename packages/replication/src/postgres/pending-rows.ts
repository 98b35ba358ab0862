import { BOOLEAN, TEXT, type Value } from '@colonnade/catalog';
import type { Rows } from '@colonnade/coordinator';
import { chunkOfValues, type Field } from '@colonnade/kernel';
import type { Change } from '../apply/sent-change.ts';
import { type RowMessage, type Tuple, UNCHANGED } from './pgoutput.ts';
import type { Followed } from './relations.ts';
import { complete, type Key, keyOf, newValues, oldKey } from './row-keys.ts';

interface NewRow {
  readonly values: Tuple;
  /** The key of the subscriber's row that it is a new version of. */
  readonly origin: Key | undefined;
}

/** The net effect on one table of some of PostgreSQL's messages, which come a row at a time. */
export class PendingRows {
  readonly table: Followed;
  readonly #rows = new Set<NewRow>();
  readonly #removed = { delete: [] as Key[], update: [] as Key[] };
  /** Made when it is first needed. */
  #byKey: Map<string, NewRow[]> | undefined;

  constructor(table: Followed) {
    this.table = table;
  }

  /** Whether the message changes a row that is pending. */
  meets(message: RowMessage): boolean {
    return message.kind !== 'insert' && this.#withKey(oldKey(this.table, message)).length > 0;
  }

  /** Whether it gives a row the key of a pending one, whose delete was not published. Rows of one change have no order. */
  repeats(message: RowMessage): boolean {
    const { key, whole } = this.table;
    if (whole || key.length === 0 || message.kind === 'delete') return false;
    if (message.kind === 'insert') return this.#withKey(keyOf(this.table, message.row)).length > 0;
    return message.old !== undefined && this.#withKey(keyOf(this.table, newValues(message))).length > 0;
  }

  add(message: RowMessage): void {
    if (message.kind === 'insert') this.#keep({ values: message.row, origin: undefined });
    else this.#change(message);
  }

  #change(message: RowMessage & { kind: 'update' | 'delete' }): void {
    const key = oldKey(this.table, message);
    const pending = this.#withKey(key).pop();
    if (pending) this.#rows.delete(pending);
    else this.#removed[message.kind].push(key);
    if (message.kind === 'delete') return;
    this.#keep({ values: newValues(message, pending?.values), origin: pending ? pending.origin : key });
  }

  *changes(): Generator<Change> {
    const { table } = this;
    const { columns, key, whole, keyInDoubt } = table;
    const fields = columns.map((name) => ({ name, type: TEXT }));
    const keyFields = key.map((at) => fields[at] as Field);
    for (const cause of ['delete', 'update'] as const) {
      if (this.#removed[cause].length > 0)
        yield { kind: 'remove', table, cause, whole, keyInDoubt, rows: rowsOf(keyFields, this.#removed[cause]) };
    }
    const rows = [...this.#rows];
    const [updated, inserted] = [rows.filter(({ origin }) => origin), rows.filter(({ origin }) => !origin)];
    if (updated.length > 0) yield this.#replacement(fields, keyFields, updated);
    if (inserted.length > 0) {
      yield {
        kind: 'insert',
        table,
        rows: rowsOf(
          fields,
          inserted.map(({ values }) => complete(table, values)),
        ),
      };
    }
  }

  /** Each row's values, then its old key, then whether each value that some row leaves out is left out. */
  #replacement(fields: readonly Field[], keyFields: readonly Field[], updated: readonly NewRow[]): Change {
    const left = fields.flatMap((_, at) => (updated.some(({ values }) => values[at] === UNCHANGED) ? [at] : []));
    const flags = left.map((at) => ({ name: `${fields[at]?.name} is unchanged`, type: BOOLEAN }));
    const cells = updated.map(({ values, origin = [] }) => [
      ...values.map((value) => (value === UNCHANGED ? null : value)),
      ...origin,
      ...left.map((at) => values[at] === UNCHANGED),
    ]);
    return {
      kind: 'replace',
      table: this.table,
      rows: rowsOf([...fields, ...keyFields, ...flags], cells),
      width: fields.length,
      origin: keyFields.map((_, nth) => fields.length + nth),
      whole: this.table.whole,
      unchanged: new Map(left.map((at, nth) => [at, fields.length + keyFields.length + nth])),
    };
  }

  #keep(row: NewRow): void {
    this.#rows.add(row);
    if (this.#byKey) this.#withKey(keyOf(this.table, row.values)).push(row);
  }

  #withKey(key: Key): NewRow[] {
    if (!this.#byKey) {
      this.#byKey = new Map();
      for (const row of this.#rows) this.#withKey(keyOf(this.table, row.values)).push(row);
    }
    const text = JSON.stringify(key);
    const rows = this.#byKey.get(text) ?? [];
    this.#byKey.set(text, rows);
    return rows;
  }
}

/** Their size is bounded already, by how much is let pend. */
function rowsOf(fields: readonly Field[], cells: readonly (readonly Value[])[]): Rows {
  const types = fields.map(({ type }) => type);
  return { fields, chunks: [{ chunk: chunkOfValues(types, cells), bytes: 0 }] };
}
