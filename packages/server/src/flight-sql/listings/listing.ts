import type { DatabaseObjects } from '@colonnade/coordinator';
import { present } from '@colonnade/protocol';
import {
  type Data,
  type DataType,
  Field,
  Message,
  makeData,
  RecordBatch,
  Schema,
  Struct,
  vectorFromArray,
} from 'apache-arrow';
import type { SqlContext } from '../context.ts';

/** The answer to one of Flight SQL's questions about the server or its catalog. The specification fixes its schema. */
export interface Listing {
  readonly schema: Schema;
  batch(objects: DatabaseObjects, context: SqlContext): RecordBatch;
}

export const required = (name: string, type: DataType): Field => new Field(name, type, false);
export const optional = (name: string, type: DataType): Field => new Field(name, type, true);

/** A key that a row leaves out is NULL. */
export function listing(
  fields: readonly Field[],
  rowsOf: (objects: DatabaseObjects) => readonly Readonly<Record<string, unknown>>[],
): Listing {
  const schema = new Schema([...fields]);
  return {
    schema,
    batch(objects) {
      const rows = rowsOf(objects);
      const column = ({ name, type }: Field): Data =>
        dataOf(
          rows.map((row) => row[name] ?? null),
          type,
        );
      return new RecordBatch(
        schema,
        makeData({ type: new Struct(schema.fields), length: rows.length, children: fields.map(column) }),
      );
    },
  };
}

export function dataOf(values: readonly unknown[], type: DataType): Data {
  return present(vectorFromArray(values, type).data[0]);
}

export function headerOf(schema: Schema): Uint8Array {
  return Message.encode(Message.from(schema));
}
