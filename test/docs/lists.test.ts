// Writes the manual's lists of what the source declares: `npx vitest run test/docs/lists.test.ts -u`.
import { allFeatures } from '@colonnade/coordinator';
import type { Command, Option } from 'commander';
import { expect, test } from 'vitest';
import { program } from '../../packages/cli/src/program.ts';
import { CUBE_LIMITS } from '../../packages/cube/src/limits.ts';
import { code, expectRest, proseOf, table } from '../support/generated.ts';
import { postgresInstalled } from '../support/postgres.ts';
import { listedCodes, postgresNames, raisedCodes } from './sqlstates.ts';

function commandsUnder(parent: Command, words: string[] = []): [string, Command][] {
  const visible = parent.createHelp().visibleCommands(parent);
  return parent.commands
    .filter((command) => visible.includes(command))
    .flatMap((command) => {
      const path = [...words, command.name()];
      return command.commands.length > 0 ? commandsUnder(command, path) : [[path.join(' '), command]];
    });
}

test('cli.md lists the commands and their options', async () => {
  const commands = commandsUnder(program);
  const help = program.createHelp();
  const row = (option: Option) => [code(option.flags), help.optionDescription(option).replace(' (default: false)', '')];
  const targets = new Map(commands).get('token')!.options;
  const isTarget = ({ flags }: Option) => targets.some((target) => target.flags === flags);
  const sections = commands.map(([name, command]) => {
    const connects = command.options.some(({ long }) => long === '--url');
    const own = command.options.filter((option) => !(connects && isTarget(option)));
    const usage = `${name} ${command.usage().replace('[options]', '').trim()}`.trim();
    return `\n### \`colonnade ${usage}\`\n\n${command.description().replace(/^./, (first) => first.toUpperCase())}.\n${
      own.length > 0 ? `\n${table(['option', 'meaning'], own.map(row))}` : ''
    }`;
  });
  await expectRest(
    'docs/reference/cli.md',
    `Every command that connects to a cluster takes these options:\n\n${table(['option', 'meaning'], targets.map(row))}${sections.join('')}`,
  );
});

test("cubes.md lists a query's limits", () =>
  expectRest(
    'docs/reference/cubes.md',
    table(
      ['of one query', 'at most'],
      Object.values(CUBE_LIMITS).map(({ of, most }) => [of, most.toLocaleString('en')]),
    ),
  ));

test('system-tables.md lists the columns of the schema sys', () => {
  const rows = allFeatures([])
    .systemTables.filter(({ schema }) => schema === 'sys')
    .map(({ name, columns }) => [code(name), columns.map((column) => code(column.name)).join(', ')]);
  return expectRest('docs/reference/system-tables.md', table(['table', 'columns'], rows.sort()));
});

test.skipIf(!postgresInstalled)("errors.md gives each code PostgreSQL's name, or says that it has none", async () => {
  const page = 'docs/reference/errors.md';
  const names = postgresNames();
  const described = listedCodes(proseOf(page));
  expect(described).toEqual(described.map(([state]) => [state, names[state!]]));
  const others = raisedCodes().filter((state) => !described.some(([listed]) => listed === state));
  expect(others.filter((state) => !names[state])).toEqual([]);
  await expectRest(
    page,
    table(
      ['code', 'name'],
      others.map((state) => [code(state), code(names[state]!)]),
    ),
  );
});
