// A file's first records, and what their fields look like.
import { hasCode } from '@colonnade/protocol';
import type { OpenFile } from '../local/open-files.ts';
import { readRecords } from './read-records.ts';
import type { Dialect } from './records.ts';

const SAMPLE_RECORDS = 100;

export interface CsvRecord {
  readonly line: number;
  readonly text: string;
  readonly fields: readonly string[];
  readonly broken: boolean;
  /** An empty record comes before it. */
  readonly afterGap: boolean;
}

export interface Sample {
  readonly dialect: Dialect;
  /** Those that are not empty. */
  readonly records: readonly CsvRecord[];
  /** Why they end early in this dialect. */
  readonly fault?: unknown;
}

export async function readSample(file: OpenFile, dialect: Dialect, fromLine = 0): Promise<Sample> {
  const records: CsvRecord[] = [];
  let afterGap = false;
  try {
    for await (const cursor of readRecords(file, dialect)) {
      while (cursor.advance()) {
        const { line, broken } = cursor;
        const fields = cursor.values();
        const empty = fields.every(isBlank) && !broken;
        if (!empty) records.push({ line, text: cursor.text(), fields, broken, afterGap });
        afterGap = empty;
        if (records.length >= SAMPLE_RECORDS + fromLine) return { dialect, records };
      }
    }
    return { dialect, records };
  } catch (fault) {
    if (!hasCode(fault, '22P04')) throw fault;
    return { dialect, records, fault };
  }
}

export const isBlank = (field: string | undefined): boolean => !field?.trim();

/** A number, a date or a time. */
export const isValue = (field: string | undefined): boolean => /^\s*[+-]?\d[\d\s.,:/T-]*$/.test(field ?? '');

export const isNullWord = (field: string): boolean => /^(n\/?a|#n\/a|null|none|\\n|-)$/i.test(field);

/** Empty fields past the last column do no harm. */
export function fits({ fields, broken }: CsvRecord, width: number): boolean {
  return !broken && fields.length >= width && fields.slice(width).every(isBlank);
}
