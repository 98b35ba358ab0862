// What a statement gave, in one form for PostgreSQL and Colonnade, and whether two results agree.
import { ColonnadeError, decodeBatch, decodeSchema, type Queryable } from '@colonnade/client';
import pg from 'pg';

export type Row = (string | null)[];
export type Result =
  | { kind: 'rows'; columns: { name: string; type: string }[]; rows: Row[] }
  /** The verb of the command tag, and its number of rows. */
  | { kind: 'done'; tag: string }
  | { kind: 'error'; code: string; message?: string };

/** PostgreSQL's names, by the ids of a type and of its array. */
const TYPES: [string, number, number][] = [
  ['boolean', 16, 1000],
  ['bytea', 17, 1001],
  ['bigint', 20, 1016],
  ['smallint', 21, 1005],
  ['integer', 23, 1007],
  ['text', 25, 1009],
  ['json', 114, 199],
  ['jsonb', 3802, 3807],
  ['jsonpath', 4072, 4073],
  ['real', 700, 1021],
  ['double', 701, 1022],
  ['char', 1042, 1014],
  ['varchar', 1043, 1015],
  ['date', 1082, 1182],
  ['time', 1083, 1183],
  ['timestamp', 1114, 1115],
  ['timestamptz', 1184, 1185],
  ['interval', 1186, 1187],
  ['numeric', 1700, 1231],
  ['uuid', 2950, 2951],
  ['inet', 869, 1041],
  ['cidr', 650, 651],
  ['macaddr', 829, 1040],
  ['money', 790, 791],
  ['timetz', 1266, 1270],
  ['int4range', 3904, 3905],
  ['int8range', 3926, 3927],
  ['numrange', 3906, 3907],
  ['daterange', 3912, 3913],
  ['tsrange', 3908, 3909],
  ['tstzrange', 3910, 3911],
  ['record', 2249, 2287],
];
const NAMES = new Map(
  TYPES.flatMap(([name, id, arrayId]) => [
    [id, name],
    [arrayId, `${name}[]`],
  ]),
);
const SHORT_NAMES = {
  'double precision': 'double',
  'character varying': 'varchar',
  character: 'char',
  bpchar: 'char',
  ' without time zone': '',
  ' with time zone': 'tz',
};

/** The OID of a type that a script or an extension has made differs from server to server. */
async function nameOf(client: pg.Client, id: number): Promise<string> {
  return id < 16_000 ? `#${id}` : (await client.query('SELECT format_type($1, NULL)', [id])).rows[0].format_type;
}

export async function runOnPostgres(client: pg.Client, sql: string, parameters: Row = []): Promise<Result> {
  try {
    const { command, fields, rows, rowCount } = await client.query({ text: sql, values: parameters, rowMode: 'array' });
    if (fields.length === 0) return { kind: 'done', tag: rowCount === null ? command : `${command} ${rowCount}` };
    const columns: { name: string; type: string }[] = [];
    for (const { name, dataTypeID: id } of fields)
      columns.push({ name, type: NAMES.get(id) ?? (await nameOf(client, id)) });
    return { kind: 'rows', columns, rows };
  } catch (error) {
    if (!(error instanceof pg.DatabaseError)) throw error;
    return { kind: 'error', code: error.code!, message: error.message };
  }
}

/** Types keep their modifiers here, which tell a decimal of fixed scale from a quotient. */
export async function runOnColonnade(db: Queryable, sql: string, parameters: Row = []): Promise<Result> {
  let schema;
  let tag = '';
  const rows: Row[] = [];
  try {
    for await (const message of db.streamRaw(sql, parameters, {
      textValues: true,
      signal: AbortSignal.timeout(60_000),
    })) {
      if (message.kind === 'schema') schema = decodeSchema(message.header);
      else if (message.kind === 'outcome') tag = message.tag;
      else {
        const batch = decodeBatch(schema, message);
        const columns = schema.fields.map((_, index) => [...batch.getChildAt(index)!]);
        for (let row = 0; row < batch.numRows; row++) rows.push(columns.map((column) => column[row]));
      }
    }
  } catch (error) {
    return { kind: 'error', code: error instanceof ColonnadeError ? error.code : 'XX000', message: error.message };
  }
  if (!schema) return { kind: 'done', tag: tag.replace(/ [A-Z ]+$| 0(?= )/, '') };
  const columns = schema.fields.map((field) => ({ name: field.name, type: field.metadata.get('colonnade.type') }));
  return { kind: 'rows', columns, rows };
}

export interface Comparison {
  ordered: boolean;
  /** Whether to compare the padding of a char(n) and the trailing zeros of a decimal(p,s) or within a jsonb. */
  exactText: boolean;
}

/** The first way in which Colonnade's result differs from PostgreSQL's. */
export function difference(expected: Result, actual: Result, comparison: Comparison): string | undefined {
  if (expected.kind !== 'rows' || actual.kind !== 'rows') {
    if (summary(expected) === summary(actual)) return undefined;
    return `expected ${summary(expected)}, got ${summary(actual)}${actual.kind === 'error' ? `: ${actual.message}` : ''}`;
  }
  const header = ({ columns }) => columns.map(({ name, type }) => `${name} ${shortName(type)}`).join(', ');
  if (header(expected) !== header(actual)) return `expected columns ${header(expected)}, got ${header(actual)}`;
  const types = actual.columns.map((column) => column.type);
  const [left, right] = [expected.rows, actual.rows]
    .map((rows) => (comparison.exactText ? rows : rows.map((row) => withoutJsonZeros(row, types))))
    .map((rows) => (comparison.ordered ? rows : sorted(rows, types)));
  for (let index = 0; index < Math.max(left.length, right.length); index++) {
    const [a, b] = [left[index], right[index]];
    if (a && b && types.every((type, at) => sameValue(a[at], b[at], type, comparison))) continue;
    const counts = left.length === right.length ? '' : ` (expected ${left.length} rows, got ${right.length})`;
    return `row ${index + 1}: expected ${JSON.stringify(a)}, got ${JSON.stringify(b)}${counts}`;
  }
  return undefined;
}

/** Of two equal documents, either may stand for its group. */
function withoutJsonZeros(row: Row, types: string[]): Row {
  const trimmed = (value) => value?.replace(/\d+\.\d+/g, (number) => number.replace(/\.?0*$/, '')) ?? null;
  return row.map((value, at) => (types[at] === 'jsonb' ? trimmed(value) : value));
}

function summary(result: Result): string {
  return result.kind === 'error' ? `error ${result.code}` : result.kind === 'done' ? result.tag : 'rows';
}

function shortName(type: string): string {
  return Object.entries(SHORT_NAMES).reduce(
    (name, [long, short]) => name.replace(long, short),
    type.replace(/\(.*\)|^\w+\./, ''),
  );
}

function sameValue(a: string | null, b: string | null, type: string, { exactText }: Comparison): boolean {
  if (a === b || a === null || b === null) return a === b;
  const near = (tolerance) => Math.abs(Number(a) - Number(b)) <= tolerance * Math.max(Math.abs(Number(a)), 1e-3);
  switch (shortName(type)) {
    case 'double':
      return near(1e-9);
    case 'real':
      return near(1e-6);
    case 'char':
      return !exactText && a.trimEnd() === b.trimEnd();
    case 'numeric': {
      // A bare numeric prints no trailing zeros, and PostgreSQL rounds a quotient to about 16 digits.
      const [x, y] = [a, b].map((text) => (text.includes('.') ? text.replace(/\.?0*$/, '') : text));
      if (type !== 'numeric') return !exactText && x === y;
      return x === y || (y.length > 15 && `${x}${y}`.includes('.') && near(1e-14));
    }
    default:
      return false;
  }
}

function sorted(rows: Row[], types: string[]): Row[] {
  const key = (value, type) => {
    if (value === null) return null;
    if (/^(numeric|double|real)/.test(type)) return Number(Number(value).toFixed(6));
    return shortName(type) === 'char' ? value.trimEnd() : value;
  };
  const keyed = rows.map((row) => ({
    row,
    // Numbers past a double's precision are told apart last, by their whole part.
    key: JSON.stringify([row.map((value, at) => key(value, types[at])), row.map((value) => value?.split('.')[0])]),
  }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key))).map(({ row }) => row);
}
