import { BYTEA, JSON_TYPE, TEXT, UNKNOWN } from '../types.ts';
import { modifier, pgType, type TypeDescription } from './description.ts';

const HELD_AS_TEXT = { physical: 'text', unbounded: true, output: (value: string) => value } as const;
const STRING = { ...HELD_AS_TEXT, category: 'S', hashFamily: 'text' };

export const STRINGS = {
  text: { ...pgType('text', 25, 1009, -1), ...STRING, type: TEXT, preferred: true },
  varchar: {
    ...pgType('varchar', 1043, 1015, -1),
    ...STRING,
    type: { kind: 'varchar' },
    spell: ({ length }) => `character varying${modifier(length)}`,
  },
  char: {
    ...pgType('bpchar', 1042, 1014, -1),
    ...STRING,
    type: { kind: 'char' },
    spell: ({ length }) => (length === undefined ? 'bpchar' : `character(${length})`),
  },
  unknown: { ...pgType('unknown', 705, 0, -2), ...HELD_AS_TEXT, type: UNKNOWN, category: 'X' },
  json: {
    ...pgType('json', 114, 199, -1),
    ...HELD_AS_TEXT,
    type: JSON_TYPE,
    category: 'U',
    equality: 'none',
    holdsJson: true,
    fileTypes: ['JSON', 'VARIANT'],
    odbc: { code: -1 },
  },
  bytea: {
    ...pgType('bytea', 17, 1001, -1),
    type: BYTEA,
    category: 'U',
    physical: 'bytes',
    unbounded: true,
    fileTypes: ['BLOB'],
    odbc: { code: -3 },
    lacksExtremes: true,
  },
} satisfies Record<string, TypeDescription>;
