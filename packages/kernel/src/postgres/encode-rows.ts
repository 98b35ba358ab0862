import { descriptionOf, isVector, postgresType, type SqlType, typeName } from '@colonnade/catalog';
import { present, unsupported } from '@colonnade/protocol';
import { native } from '../addon.ts';
import { resultType } from '../arrow/schema.ts';
import type { Chunk } from '../chunk.ts';
import { codecBits } from '../codecs.ts';
import { typeCode } from '../native-types.ts';
import type { CopyFormat } from './copy-format.ts';

/** Some rows of a result. The chunk holds each column as its `resultType`. */
export interface RowRange {
  readonly chunk: Chunk;
  readonly start: number;
  readonly end: number;
}

export interface RowEncoding {
  readonly types: readonly SqlType[];
  readonly timeZone: string;
  /** For each column. A column is text unless this says otherwise. */
  readonly binary?: readonly boolean[];
  readonly copy?: CopyFormat;
}

/** A DataRow message of PostgreSQL's protocol for each row, or with `copy` a CopyData message. In `spare`, if they fit. */
export function encodeRows(
  { chunk, start, end }: RowRange,
  { types, timeZone, binary, copy }: RowEncoding,
  spare: Uint8Array = new Uint8Array(),
): Uint8Array {
  const columns = types.map((type, at) => {
    if (binary?.[at] && (isVector(type) || descriptionOf(type).opaque))
      throw unsupported(`the binary format of ${typeName(type)}`);
    const element = type.kind === 'array' ? type.element : type;
    return {
      type: typeCode(resultType(type)) + codecBits(element),
      numeric: element.kind === 'numeric',
      binary: binary?.[at] ?? false,
      elementOid: postgresType(element).oid,
      values: present(chunk.columns[at]),
    };
  });
  return native((addon) => addon.encodeRows(columns, start, end, timeZone, copy, spare));
}
