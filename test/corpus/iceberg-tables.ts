import type { Session } from '@colonnade/client';
import { writeIceberg } from '../support/iceberg.ts';
import type { Layout } from './layouts.ts';
import { TABLES } from './tables.ts';

const TYPES: [RegExp, string][] = [
  [/^INT/, 'int'],
  [/^BIGINT/, 'long'],
  [/^DECIMAL(.*)/, 'decimal$1'],
  [/^DOUBLE.*/, 'double'],
  [/^VARCHAR.*/, 'string'],
];

/** Has pyiceberg write a layout's tables into a folder, which is the server `warehouse`. */
export async function startWarehouse(layout: Layout, folder: string) {
  const tables = TABLES.flatMap(({ name, columns, rows }) => {
    const placement = layout.tables[name];
    const fields = columns.split(/, (?=\D)/).map((column) => {
      const [, field, declared] = /^(\w+) (.*)$/.exec(column)!;
      const [pattern, type] = TYPES.find(([known]) => known.test(declared)) ?? [declared, declared.toLowerCase()];
      return [field, declared.replace(pattern, type)];
    });
    return placement?.kind === 'iceberg' ? { name, rows, columns: fields, partitions: placement.partitions } : [];
  });
  await writeIceberg('corpus', folder, tables);
  return {
    async enter(local: Session) {
      await local.execute(`CREATE SERVER warehouse FOREIGN DATA WRAPPER iceberg_fdw OPTIONS (url 'file://${folder}')`);
      return {};
    },
    stop() {},
  };
}
