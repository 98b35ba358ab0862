// Chromium, as it is found on the PATH.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium, type Locator, type Page } from 'playwright-core';

export const chromiumPath = (process.env.PATH ?? '')
  .split(delimiter)
  .map((directory) => join(directory, 'chromium'))
  .find((path) => existsSync(path));

export function launchChromium(): Promise<Browser> {
  if (!chromiumPath) throw new Error('chromium is not on the PATH');
  return chromium.launch({ executablePath: chromiumPath, args: ['--disable-gpu', '--disable-quic'] });
}

/** Fills in the console's form. */
export async function logIn(page: Page, user: string, password: string): Promise<void> {
  await page.getByLabel('User').fill(user);
  await page.getByLabel('Password').fill(password);
  await page.keyboard.press('Enter');
  await page.getByRole('navigation').waitFor();
}

export const editorOf = (page: Page): Locator => page.getByRole('textbox', { name: 'SQL' });

/** Replaces the editor's text, and leaves no list of completions open. */
export async function typeSql(page: Page, sql: string): Promise<void> {
  await editorOf(page).press('Control+a');
  await page.keyboard.insertText(sql);
  await page.keyboard.press('Escape');
}
