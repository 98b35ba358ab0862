import { describe, expect, test } from 'vitest';
import { postgresInstalled } from '../support/postgres.ts';
import { useOracle } from './oracle.ts';

/** The blocks in which some characters are refused. */
const PARTLY_KNOWN = [
  [0x180, 0x2dc],
  [0x1d00, 0x1d99],
  [0x1e9a, 0x1e9d],
  [0x1efa, 0x1eff],
  [0x2016, 0x2016],
  [0x2024, 0x2025],
  [0x2044, 0x204e],
  [0x20a0, 0x20a7],
  [0x2100, 0x2189],
  [0x2215, 0x226b],
  [0x2474, 0x24b5],
  [0x2985, 0x2a76],
  [0x2c60, 0x2c7f],
  [0x3007, 0x301e],
  [0x3371, 0x33df],
  [0xa730, 0xa7aa],
  [0xd800, 0xdfff],
  [0xfb05, 0xfb06],
  [0xfe10, 0xfe6b],
  [0xff5f, 0xff64],
  [0x1f100, 0x1f129],
];

describe.skipIf(!postgresInstalled)('unaccent', () => {
  const { theirs, difference } = useOracle();

  test("is PostgreSQL 15's for each character that it takes", async ({ skip }) => {
    skip(!(await theirs('SHOW server_version', 'UTC')).rows[0][0].startsWith('15.'));
    await theirs('CREATE EXTENSION unaccent', 'UTC');
    const known = PARTLY_KNOWN.map(([low, high]) => `c NOT BETWEEN ${low} AND ${high}`).join(' AND ');
    const changed = `SELECT c, unaccent(chr(c)) FROM generate_series(1, 131071) c
      WHERE CASE WHEN ${known} THEN unaccent(chr(c)) <> chr(c) END ORDER BY c`;
    expect(await difference(changed)).toBeUndefined();
    expect(await difference("SELECT unaccent('Nguyễn Thị Hương, Ștefan, Lǚ ƒ № 5™ ǖǟǻȱ')")).toBeUndefined();
  });
});
