// What the nodes are told of a snapshot, as plain data.
import type { SqlType } from '@colonnade/catalog';
import type { Split } from '../splits.ts';
import type { NameMapping } from './metadata.ts';
import type { IcebergField } from './schema.ts';

/** The ids of the fields of a file of position deletes. */
export const [DELETED_PATH, DELETED_POSITION] = [2147483546, 2147483545];

export interface IcebergTable {
  readonly name: string;
  readonly columns: readonly IcebergColumn[];
  readonly nameMapping: NameMapping | undefined;
  readonly deletes: readonly DeleteFile[];
  /** Those by which any equality deletes match rows. */
  readonly keys: readonly IcebergField[];
}

/** A column as it is declared, and the field that has its name. */
export interface IcebergColumn {
  readonly id: number;
  readonly name: string;
  readonly type: SqlType;
  readonly field: IcebergField | undefined;
}

export interface ContentFile {
  /** As the manifest spells it, and so do position deletes. */
  readonly location: string;
  readonly rows: number;
  readonly sequence: number;
  /** The same number for the files that have the same spec and partition values. */
  readonly partition: number;
  /** By field id, the texts of the values by which it is partitioned. */
  readonly identities: readonly (readonly [number, string | null])[];
}

export interface DeleteFile extends ContentFile {
  /** The ids of the fields that it matches rows by. It has none if it names their positions. */
  readonly keys: readonly number[];
  /** It applies to every partition. */
  readonly isGlobal: boolean;
  /** The only data file that it names. */
  readonly referenced: string | undefined;
}

/** The row groups of a data file that start within a range of bytes. The last range has no end. */
export interface IcebergSplit extends Split {
  readonly file: ContentFile;
  readonly start: number;
  readonly end: number | undefined;
}

export function appliesTo(deletes: DeleteFile, data: ContentFile): boolean {
  if (!deletes.isGlobal && deletes.partition !== data.partition) return false;
  if (deletes.keys.length > 0) return data.sequence < deletes.sequence;
  return data.sequence <= deletes.sequence && (deletes.referenced ?? data.location) === data.location;
}
