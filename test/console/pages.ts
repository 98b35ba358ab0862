import type { Database } from '@colonnade/client';
import type { Browser, Locator, Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { editorOf, logIn, typeSql } from '../support/browser.ts';
import { eventually } from '../support/nodes.ts';

export const ENDLESS = 'SELECT count(*) FROM generate_series(1, 1000000000000) n WHERE n % 7 = 9';

/** What the cases of one file share. */
export interface Shared {
  readonly db: Database;
  open(view: string): Promise<Page>;
}

/** Whatever the test does, the page may ask nothing of another host, break no policy, and throw nothing. */
export async function openConsole(browser: Browser, address: string, user: string, password: string) {
  // The browser does not know the cluster's CA.
  const context = await browser.newContext({ ignoreHTTPSErrors: true });
  const page = await context.newPage();
  const faults: string[] = [];
  const { origin } = new URL(address);
  page.on('request', (request) => request.url().startsWith(`${origin}/`) || faults.push(request.url()));
  page.on('console', (message) => message.text().startsWith('Failed to load resource') || faults.push(message.text()));
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('dialog', (dialog) => faults.push(dialog.message()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(address);
  await logIn(page, user, password);
  return page;
}

export const panel = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
export const rowsIn = (part: Locator) =>
  part
    .locator('tbody tr')
    .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent).join('|')));
export const shows = (part: Locator, rows: unknown[]) =>
  eventually(async () => expect(await rowsIn(part)).toEqual(rows));
export const says = (part: Locator, text: RegExp) =>
  eventually(async () => expect(await part.textContent()).toMatch(text));

export const textOf = (page: Page) =>
  editorOf(page).evaluate((editor) =>
    editor.querySelector('.cm-placeholder') ? '' : [...editor.children].map((line) => line.textContent).join('\n'),
  );

export async function run(page: Page, sql: string, name = 'Run') {
  await typeSql(page, sql);
  await page.locator('.toolbar').getByRole('button', { name }).click();
}
