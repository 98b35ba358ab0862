// The manual against the source.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { LIMITS } from '@colonnade/sql';
import { expect, test } from 'vitest';
import { listedCodes, raisedCodes } from './sqlstates.ts';

const read = (path: string) => readFileSync(path, 'utf8');
const captured = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, ...groups]) => groups);
const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  'CHANGELOG.md',
  ...readdirSync('docs', { recursive: true }).map((name) => `docs/${name}`),
].filter((path) => path.endsWith('.md'));

test('errors.md lists exactly the SQLSTATEs of the source', () => {
  const listed = listedCodes(read('docs/reference/errors.md')).map(([code]) => code);
  expect(listed.sort()).toEqual(raisedCodes());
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
