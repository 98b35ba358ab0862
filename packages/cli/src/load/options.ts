export interface LoadOptions {
  readonly create?: boolean;
  readonly shard?: string;
  readonly skipExtraColumns?: boolean;
  readonly delimiter?: string;
  readonly headerLine?: number;
  readonly encoding?: string;
  readonly null?: string;
  readonly dateOrder?: 'dmy' | 'mdy';
  readonly decimalMark?: 'point' | 'comma';
  readonly keepEmptyRows?: boolean;
}
