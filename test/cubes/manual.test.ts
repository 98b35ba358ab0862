import { expect, onTestFinished, test } from 'vitest';
import { example } from '../support/examples.ts';
import { canMakeHosts, makeHosts } from '../support/hosts.ts';

test.skipIf(!canMakeHosts)('the manual, on three machines that talk over TLS', async () => {
  const { hosts, remove } = makeHosts(3);
  onTestFinished(remove);
  const office = hosts[0]!;
  const variables = [{ NAME: 'office' }, { NAME: 'harbour', KILOS: 30 }, { NAME: 'market', KILOS: 10 }];
  const step = (label: string, ...machines: number[]) =>
    Promise.all(
      machines.map((at) =>
        hosts[at]!.run(example('docs/how-to/query-cubes.md', label), {
          ...variables[at],
          TOKEN: 'a-long-token',
          OFFICE: office.address,
        }),
      ),
    );
  await step('start', 0, 1, 2);
  await Promise.all([step('office', 0), step('sites', 1, 2)]);
  expect(await step('query', 0)).toEqual([example('docs/how-to/query-cubes.md', 'result')]);

  const [MODEL, QUERY, result] = ['model', 'query', 'result'].map((label) => example('docs/reference/cubes.md', label));
  const commands =
    'colonnade sql --dir server -c "$MODEL"; colonnade mdx --dir server --totals --format csv -c "$QUERY"';
  expect(await office.run(commands, { MODEL, QUERY })).toBe(result);
});
