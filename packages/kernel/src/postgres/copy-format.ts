/** How COPY writes or reads rows. Each character is one byte, and each list has an entry for each column. */
export interface CopyFormat {
  readonly csv: boolean;
  readonly delimiter: string;
  readonly quote: string;
  readonly escape: string;
  readonly null: string;
  readonly forceQuote: readonly boolean[];
  readonly forceNotNull: readonly boolean[];
  readonly forceNull: readonly boolean[];
}
