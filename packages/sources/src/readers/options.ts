export type FileFormat = 'csv' | 'tsv' | 'json' | 'parquet' | 'arrow' | 'lines' | 'syslog';

export interface LoadOptions {
  readonly create?: boolean;
  readonly shard?: string;
  readonly id?: string;
  readonly replaceWhere?: string;
  readonly upsert?: boolean;
  readonly rejects?: string;
  readonly format?: FileFormat;
  readonly skipExtraColumns?: boolean;
  readonly round?: boolean;
  readonly delimiter?: string;
  /** Empty if values are never quoted. */
  readonly quote?: string;
  readonly escape?: string;
  readonly footer?: number;
  readonly header: boolean;
  readonly headerLine?: number;
  readonly encoding?: string;
  readonly null?: string;
  readonly dateFormat?: 'dmy' | 'mdy' | 'ymd';
  readonly decimalMark?: 'point' | 'comma';
  readonly keepEmptyRows?: boolean;
  /** For a reader that has no way to say that it skipped them. */
  readonly refusesEmptyRows?: boolean;
  readonly year?: number;
  readonly timeZone?: string;
}
