import { quoteText } from '@colonnade/protocol';
import { UUID } from '../types.ts';
import { pgType, type TypeDescription } from './description.ts';

/** The spellings that PostgreSQL reads, in lower case. */
const PARTS = quoteText(`^[{]?${Array(8).fill('([0-9a-f]{4})').join('-?')}[}]?$`);
/** ClickHouse takes a backslash in a string for an escape. */
const HYPHENATED = String.raw`'\\1\\2-\\3-\\4-\\5-\\6\\7\\8'`;

export const uuid: TypeDescription = {
  ...pgType('uuid', 2950, 2951, 16),
  type: UUID,
  category: 'U',
  physical: 'bytes16',
  output: (value) => `${value}::VARCHAR`,
  fileTypes: ['UUID'],
  arrowExtension: 'arrow.uuid',
  odbc: { code: -2, size: 16 },
  lacksExtremes: true,
  clickHouse: { family: 'UUID', respell: (text) => `replaceRegexpOne(lower(${text}), ${PARTS}, ${HYPHENATED})` },
};
