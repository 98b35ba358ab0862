import { expect, test } from 'vitest';
import { editorOf, typeSql } from '../support/browser.ts';
import { eventually } from '../support/nodes.ts';
import { lines, script } from '../support/sql.ts';
import { ENDLESS, panel, run, type Shared, says, shows, textOf } from './pages.ts';

const outcomes = (...rows: string[]) => rows.map((row) => expect.stringMatching(`^${row}\\|`));

export function editorCases(it: Shared) {
  test('says which statements of a script ran, failed, were skipped or were rolled back', async () => {
    await script(it.db, 'CREATE TABLE keys (k int PRIMARY KEY)');
    const page = await it.open('sql');
    const statements = panel(page, 'Statements');
    await run(page, 'INSERT INTO keys VALUES (1);\nSELECT 2;\nINSERT INTO keys VALUES (1);\nDROP TABLE keys');
    await shows(statements, outcomes('done\\|INSERT.*\\|INSERT 0 1', 'done\\|SELECT 2\\|1 row', 'failed', 'skipped'));
    await says(page.getByRole('alert'), /23505.*Go to line 3, column 1/);
    await run(page, 'BEGIN; DELETE FROM keys; SELECT 1/0; COMMIT');
    await shows(statements, outcomes('rolled back', 'rolled back\\|DELETE FROM keys', 'failed', 'skipped'));
    await run(
      page,
      `BEGIN; INSERT INTO keys VALUES (2); SAVEPOINT a; DELETE FROM keys; ROLLBACK TO a; COMMIT AND CHAIN;
      DELETE FROM keys; ROLLBACK`,
    );
    await shows(statements, outcomes('done', 'done', 'done', 'rolled back', 'done', 'done', 'rolled back', 'done'));
    expect(await lines(it.db, 'SELECT k FROM keys ORDER BY k')).toEqual(['1', '2']);

    await run(page, `INSERT INTO keys VALUES (3); ${ENDLESS}; DROP TABLE keys`);
    await eventually(async () => expect(await lines(it.db, 'SELECT query FROM sys.queries')).toContain(ENDLESS));
    await page.getByRole('button', { name: 'Cancel' }).click();
    await shows(statements, outcomes('done\\|INSERT.*\\|INSERT 0 1', 'failed', 'skipped'));
    await says(page.getByRole('alert'), /57014/);
    expect(await lines(it.db, 'SELECT count(*) FROM keys')).toEqual(['3']);
    await it.db.execute('DROP TABLE keys');
  });

  test('brings the line of an error into sight, and marks it', async () => {
    const page = await it.open('sql');
    await run(page, `SELECT '😀';\nSELECT nope${'\n'.repeat(300)}`);
    await says(page.getByRole('alert'), /42703.*"nope"/);
    await page.getByRole('button', { name: 'Go to line 2, column 8' }).click();
    await page.keyboard.press('Shift+End');
    const line = page.locator('.cm-faulty');
    await says(line, /^SELECT nope$/);
    const [frame, box] = [await page.locator('.editor').boundingBox(), await line.boundingBox()];
    expect([box!.y > frame!.y, box!.y < frame!.y + frame!.height]).toEqual([true, true]);
    await page.keyboard.insertText('7');
    await page.keyboard.press('Control+Enter');
    await shows(panel(page, 'Rows'), ['7']);
  });

  test('keeps the text through a reload, and through Query in Tables', async () => {
    const page = await it.open('sql');
    await typeSql(page, 'DELETE FROM sales -- all;');
    await page.reload();
    await page.getByRole('link', { name: 'Tables' }).click();
    await page.getByRole('button', { name: 'public.shops' }).click();
    await page.getByRole('button', { name: 'Query' }).click();
    await editorOf(page).and(page.locator(':focus')).waitFor();
    expect(await textOf(page)).toBe('DELETE FROM sales -- all;\n;\n\nSELECT * FROM "public"."shops" LIMIT 100');
    await page.getByRole('button', { name: 'Run selection' }).click();
    await says(panel(page, 'Result'), /3 rows/);
    expect(await lines(it.db, 'SELECT count(*) FROM sales')).toEqual(['6000']);
  });

  test('completes names, and inserts them from the schema, also those of a new table', async () => {
    const page = await it.open('sql');
    await run(page, 'CREATE TABLE "Fresh" ("Unit price" int, "order" int)');
    await page.getByRole('button', { name: 'Columns of Fresh' }).press('Enter');
    await typeSql(page, 'SELECT ');
    await page.getByRole('button', { name: 'order', exact: true }).press('Enter');
    for (const [typed, name] of [
      [' FROM Fres', 'Fresh'],
      [' ORDER BY Unit', 'Unit price'],
    ]) {
      await page.keyboard.type(typed!);
      await says(page.getByRole('listbox').getByRole('option').first(), new RegExp(`^${name}`));
      // The list takes no key in the moment after it has opened.
      await eventually(async () => {
        await page.keyboard.press('ArrowDown');
        expect(await page.getByRole('listbox').getByRole('option', { selected: true }).count()).toBe(1);
      });
      await page.keyboard.press('Enter');
    }
    expect(await textOf(page)).toBe('SELECT "order" FROM "Fresh" ORDER BY "Unit price"');
    await it.db.execute('DROP TABLE "Fresh"');
  });

  test('finds a statement in the history, with its plan', async () => {
    // It moves enough for its plan to be kept.
    const sql = 'SELECT DISTINCT repeat(md5(id::text), 4) AS remembered FROM sales';
    await it.db.query(sql);
    const page = await it.open('queries');
    await page.getByLabel('Find a statement').fill('REMEMBERED');
    await shows(panel(page, 'History'), [expect.stringMatching(/^SELECT DISTINCT.*\|ok\|.*\|6,000\|admin\|/)]);
    await page.getByRole('button', { name: sql }).press('Enter');
    await says(panel(page, 'Plan'), /Fragment 1.*Gather/);
    await page.getByLabel('Find a statement').fill('sys.query_history');
    await page.getByText('No statement matches').waitFor();
    await page.getByRole('button', { name: 'Open in SQL' }).click();
    await eventually(async () => expect(await textOf(page)).toBe(sql));
  });
}
