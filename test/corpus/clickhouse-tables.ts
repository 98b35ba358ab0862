import type { Table } from './placement.ts';

const TYPES: [RegExp, string][] = [
  [/^SMALLINT/i, 'Int16'],
  [/^INT/i, 'Int32'],
  [/^BIGINT/i, 'Int64'],
  [/^(?:DECIMAL|NUMERIC)(\(.*\))/i, 'Decimal$1'],
  [/^NUMERIC/i, 'Decimal(20,4)'],
  [/^REAL/i, 'Float32'],
  [/^DOUBLE.*/i, 'Float64'],
  [/^BOOL.*/i, 'UInt8'],
  [/^DATE/i, 'Date'],
  [/^TIMESTAMP/i, 'DateTime'],
  [/^(VARCHAR|CHAR|TEXT|JSONB).*/i, 'String'],
];
const BOOLEANS = { true: 1, t: 1, false: 0, f: 0 };

/** The statements that make the table in ClickHouse, with every column Nullable. */
export function clickHouseSteps({ name, columns, rows }: Table): string[] {
  const fields = columns.split(/, (?=\D)/).map((column) => {
    const [, field, declared] = /^(\w+) (.*)$/.exec(column)!;
    const [pattern, type] = TYPES.find(([known]) => known.test(declared))!;
    return { field, type: pattern.exec(declared)![0].replace(pattern, type) };
  });
  const text = (value: string | null, position: number) => {
    if (value === null) return '\\N';
    if (fields[position].type === 'UInt8') return BOOLEANS[value.toLowerCase()];
    return value.replaceAll('\\', '\\\\').replaceAll('\t', '\\t').replaceAll('\n', '\\n');
  };
  const definitions = fields.map(({ field, type }) => `${field} Nullable(${type})`);
  return [
    `CREATE TABLE ${name} (${definitions.join(', ')}) ENGINE = MergeTree ORDER BY tuple()`,
    `INSERT INTO ${name} FORMAT TabSeparated\n${rows.map((row) => `${row.map(text).join('\t')}\n`).join('')}`,
  ].slice(0, rows.length > 0 ? 2 : 1);
}
