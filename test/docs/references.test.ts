// The manual against the source.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { LIMITS } from '@colonnade/sql';
import { expect, test } from 'vitest';
import { postgresInstalled } from '../support/postgres.ts';

const read = (path: string) => readFileSync(path, 'utf8');
const captured = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, ...groups]) => groups);
const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  'CHANGELOG.md',
  ...readdirSync('docs', { recursive: true }).map((name) => `docs/${name}`),
].filter((path) => path.endsWith('.md'));

/** Success, two that pass only between nodes, and one that only PostgreSQL sends. */
const NEVER_SHOWN = ['00000', '40P02', '40P03', '57P05'];
const LISTED_CODES = captured(read('docs/reference/errors.md'), /\| `(\w{5})` \| (?:`(\w+)`|our own)/g);

test('errors.md lists exactly the SQLSTATEs of the source', () => {
  const sources = readdirSync('packages')
    .flatMap((name) => [`packages/${name}/src`, `packages/${name}/native`].filter(existsSync))
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((path) => join(folder, `${path}`)))
    .filter((path) => /(?<!\.test)\.(ts|cc|h)$/.test(path));
  const code = /['"](?!\d+[kMGT]B)((?:\d[\dA-Z]|XX|F0|HV|P0)[\dA-Z]{3})['"]/g;
  const raised = new Set(sources.flatMap((path) => captured(read(path), code).flat()));
  expect([...LISTED_CODES.map(([listed]) => listed), ...NEVER_SHOWN].sort()).toEqual([...raised].sort());
});

test.skipIf(!postgresInstalled)("errors.md gives each code PostgreSQL's name for it, or says that it has none", () => {
  const list = read(join(execFileSync('pg_config', ['--sharedir'], { encoding: 'utf8' }).trim(), 'errcodes.txt'));
  const names = Object.fromEntries(captured(list, /^(\w{5}) +E +\w+ +(\w+)/gm));
  expect(LISTED_CODES).toEqual(LISTED_CODES.map(([code]) => [code, names[code!]]));
});

test('each figure of limits.md is the constant that it links to', () => {
  const units = { kB: 2 ** 10, MB: 2 ** 20, GB: 2 ** 30, min: 60_000 };
  const rows = captured(
    read('docs/reference/limits.md'),
    /\[([\d,]+) ?(\w+)?\]\(\.\.\/\.\.\/(\S+) "(\w+)"\) \| (.*) \|$/gm,
  );
  expect(rows.map(([, , , name]) => name)).toEqual(expect.arrayContaining(Object.keys(LIMITS)));
  for (const [digits, unit, path, name, past] of rows) {
    const [, product] = new RegExp(`\\b${name}(?: =|: \\{ most:) ([\\d_' *]+)[;,]`).exec(read(path!)) ?? [];
    const value = new Function(`return ${product?.replaceAll("'", '_')}`)();
    expect([path, name, Number(digits!.replaceAll(',', '')) * (units[unit!] ?? 1)]).toEqual([path, name, value]);
    if (name! in LIMITS) expect(past).toBe(`\`${LIMITS[name!].code}\``);
  }
});

test('every link leads to a file and a heading that exist, and the table of contents lists every page', () => {
  const prose = (path: string) => read(path).replaceAll(/^```[\s\S]*?^```/gm, '');
  const anchors = (path: string) =>
    captured(prose(path), /^#+ (.*)/gm).map(([title]) =>
      title!
        .toLowerCase()
        .replaceAll(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = PAGES.flatMap((page) =>
    captured(prose(page).replaceAll(/`[^`\n]*`/g, ''), /\]\((?!https?:)([^\s#)]*)(?:#([^\s)]+))?/g).flatMap(
      ([file, anchor]) => {
        const target = file ? join(dirname(page), file) : page;
        return existsSync(target) && (!anchor || anchors(target).includes(anchor))
          ? []
          : `${page}: ${file}#${anchor ?? ''}`;
      },
    ),
  );
  expect(broken).toEqual([]);
  const listed = captured(read('docs/README.md'), /\]\(([^)#]+)\)/g).map(([file]) => join('docs', file!));
  expect(PAGES.filter((page) => page.startsWith('docs/') && !listed.includes(page))).toEqual(['docs/README.md']);
});
