import { expect, onTestFinished, test } from 'vitest';
import { eventually } from '../support/nodes.ts';
import { script } from '../support/sql.ts';
import { panel, rowsIn, type Shared, shows } from './pages.ts';

export function cubeCases(it: Shared) {
  test('nests hierarchies, keeps their labels in sight, finds a member, and keeps the pivot', async () => {
    await script(
      it.db,
      `CREATE TABLE orders AS SELECT 'region ' || n % 2 AS region, 'buyer ' || 100000 + n AS buyer,
        CASE n % 30 WHEN 0 THEN 'Total' ELSE 'aisle ' || n % 30 END AS aisle, n AS amount FROM generate_series(1, 10100) n;
      CREATE CUBE bought ON orders`,
    );
    onTestFinished(() => script(it.db, 'DROP CUBE bought; DROP TABLE orders'));
    const page = await it.open('cubes');
    const cells = panel(page, 'Cells');
    await page.getByLabel(/^region/).selectOption('Rows');
    await page.getByLabel(/^buyer/).selectOption('Rows');
    await eventually(async () =>
      expect((await rowsIn(cells)).slice(0, 3)).toEqual([
        'Total|Total|10,100',
        'region 0|Total|5,050',
        'region 0|buyer 100002|1',
      ]),
    );
    await page.getByLabel(/^buyer/).selectOption('Filter');
    for (const [typed, member, region] of [
      ['09999', 'buyer 109999', 'region 1'],
      ['buyer 11010', 'buyer 110100', 'region 0'],
    ]) {
      await page.getByLabel('Find a member').fill(typed!);
      await page.getByLabel(/^Member/).selectOption(member!);
      await shows(cells, ['Total|1', `${region}|1`]);
    }
    await page.getByRole('link', { name: 'Jobs' }).click();
    await page.reload();
    await page.getByRole('link', { name: 'Cubes' }).click();
    await shows(cells, ['Total|1', 'region 0|1']);
    await page.getByLabel(/^buyer/).selectOption('Unused');
    await page.getByLabel(/^aisle/).selectOption('Columns');
    await eventually(async () => expect(await cells.locator('thead th').count()).toBe(32));
    const label = cells.getByRole('rowheader', { name: 'region 1' });
    const place = await label.boundingBox();
    await cells.evaluate((part) => part.scrollTo(9999, 0));
    expect(await cells.evaluate((part) => part.scrollLeft)).toBeGreaterThan(0);
    expect(await label.boundingBox()).toEqual(place);
    await page.getByLabel(/^aisle/).selectOption('Rows');
    await eventually(async () => expect(await rowsIn(cells)).toContain('region 0|Total|336'));
    expect(await cells.locator('tr.total td').allTextContents()).toEqual(['10,100', '5,050', '5,050']);
  });
}
