import { text } from 'node:stream/consumers';
import type { Page } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { eventually } from '../support/nodes.ts';
import { lines, script } from '../support/sql.ts';
import { panel, run, type Shared, says, shows } from './pages.ts';

const labels = (page: Page, axis: string) =>
  page.locator(`[aria-label="${axis}-axis tick label"] text`).allTextContents();

export function resultCases(it: Shared) {
  test('keeps a row to one line until asked, and opens and closes the chart', async () => {
    const page = await it.open('sql');
    const height = async () => (await panel(page, 'Rows').locator('tbody tr').first().boundingBox())!.height;
    await run(page, `SELECT n, ${Array(9).fill("repeat('word ', 100)")} FROM generate_series(1, 3) n`);
    expect([(await height()) < 40, await panel(page, 'Chart').count()]).toEqual([true, 0]);
    await page.getByLabel('Wrap').check();
    expect(await height()).toBeGreaterThan(40);
    await page.getByRole('checkbox', { name: 'Chart' }).check();
    await panel(page, 'Chart').waitFor();
    await page.getByRole('checkbox', { name: 'Chart' }).uncheck();
    await panel(page, 'Chart').waitFor({ state: 'detached' });
  });

  test('names the limit that has cut a result, in the chart too', async () => {
    const page = await it.open('sql');
    await run(page, "SELECT repeat('x', 9000000)");
    await says(panel(page, 'Result'), /cut at 8 MB. Not even the first row fits/);
    expect(await page.getByText('No rows').count()).toBe(0);
    await run(page, 'SELECT n, n * n FROM generate_series(1, 1001) n');
    await says(panel(page, 'Result'), /There are more rows1,000 rows.*cut at 1,000 rows/);
    await says(panel(page, 'Chart'), /only the first 1,000 rows/);
  });

  test('sorts by value, and downloads text as text', async () => {
    const page = await it.open('sql');
    await run(
      page,
      `SELECT * FROM (VALUES (9007199254740993, '=1+1', date '10000-01-01'), (NULL, ' @a', '0002-01-01 BC'),
        (9007199254740992, 'é,"b"', 'infinity'), (-5, '-5', '2020-01-01')) v (n, "+t", day)`,
    );
    const sort = async (name: RegExp, order: string[]) => {
      await panel(page, 'Rows').getByRole('button', { name }).press('Enter');
      await shows(
        panel(page, 'Rows'),
        order.map((first) => expect.stringMatching(`^${first}\\|`)),
      );
    };
    await sort(/^day/, ['NULL', '-5', '9007199254740993', '9007199254740992']);
    await sort(/^n /, ['-5', '9007199254740992', '9007199254740993', 'NULL']);
    await sort(/^n /, ['9007199254740993', '9007199254740992', '-5', 'NULL']);
    const [file] = await Promise.all([page.waitForEvent('download'), page.getByText('Download CSV').click()]);
    expect((await text(await file.createReadStream())).split('\r\n')).toEqual([
      `"n","'+t","day"`,
      `9007199254740993,"'=1+1","10000-01-01"`,
      '9007199254740992,"é,""b""","infinity"',
      `-5,"'-5","2020-01-01"`,
      `,"' @a","0002-01-01 BC"`,
      '',
    ]);
  });

  test('sorts intervals by their length, as ORDER BY does', async () => {
    const page = await it.open('sql');
    const spans = `SELECT span::interval FROM unnest('{10 days, 2 days, 1 mon -29 days, 100:00:00, 1 year, -00:00:01.5,
      -1 days +02:00:00, 361 days}'::text[]) span`;
    await run(page, spans);
    await panel(page, 'Rows').getByRole('button').click();
    await shows(panel(page, 'Rows'), await lines(it.db, `${spans} ORDER BY 1`));
  });

  test('charts a type whatever its name and numbers of any size, and leaves the chart alone while one types', async () => {
    await it.db.execute("CREATE TYPE timeliness AS ENUM ('early', 'late')");
    onTestFinished(() => script(it.db, 'DROP TYPE timeliness'));
    const page = await it.open('sql');
    await run(page, "VALUES ('early'::timeliness, 1e20), ('late', 3e20)");
    await eventually(async () => expect(await labels(page, 'y')).toEqual(['early', 'late']));
    expect(await labels(page, 'x')).toContain('2E20');
    const drawing = await page.locator('.chart svg').elementHandle();
    await page.keyboard.press('Control+a');
    await page.getByRole('button', { name: 'Run selection' }).waitFor();
    expect(await drawing!.evaluate(({ isConnected }) => isConnected)).toBe(true);
  });

  test('draws every bar with its label, gaps for NULL, and the hours of a day', async () => {
    const page = await it.open('sql');
    const states = Array.from({ length: 52 }, (_, at) => `state ${at + 1}`);
    await run(page, "SELECT 'state ' || n, n FROM generate_series(1, 52) n ORDER BY n");
    await eventually(async () => expect(await labels(page, 'y')).toEqual(states));
    expect(await page.locator('.chart rect').count()).toBe(52);
    await run(
      page,
      `SELECT CASE WHEN n < 24 THEN timestamp '2020-05-01' + n * interval '1 hour' END, nullif(n, 9)
      FROM generate_series(0, 24) n`,
    );
    await says(panel(page, 'Chart'), /Not drawn, for a NULL or an infinity: 2 rows/);
    const path = await page.locator('.chart [aria-label="line"] path').getAttribute('d');
    expect([path!.match(/M/g)!.length, await page.locator('.chart circle').count()]).toEqual([2, 23]);
    expect(await labels(page, 'x')).toEqual(expect.arrayContaining([expect.stringMatching(/^12 PM/)]));
  });
}
