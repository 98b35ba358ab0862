// The console runs what was meant, once, and for whoever has logged in.
import { once } from 'node:events';
import { type AddressInfo, connect as connectSocket, createServer } from 'node:net';
import { connect } from '@colonnade/client';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { chromiumPath, editorOf, launchChromium, logIn, typeSql } from '../support/browser.ts';
import { type Cluster, startCluster, succeed } from '../support/cluster.ts';
import { etcdInstalled } from '../support/etcd.ts';
import { eventually, kill } from '../support/nodes.ts';
import { failure, lines, script } from '../support/sql.ts';
import { ENDLESS, openConsole, panel, run, says, shows, textOf } from './pages.ts';

const INSERT = 'INSERT INTO t VALUES (9)';

let cluster: Cluster;
let browser: Browser;
let db;

const open = (view: string, user = 'admin', password = new URL(cluster.url).password, http = cluster.http) =>
  openConsole(browser, `${http}/#${view}`, user, password);
const rows = () => lines(db, 'SELECT n FROM t ORDER BY n');
const button = (page: Page, name: string) => page.getByRole('button', { name: new RegExp(`^${name}`) });

/** The scripts that the page has sent, from now on, by the Run button. */
function runsOf(page: Page) {
  const sent: string[] = [];
  page.on('request', (request) => request.postData()?.includes('INTO t') && sent.push(request.postDataJSON().sql));
  return sent;
}

async function select(page: Page, text: string, length: number) {
  await typeSql(page, text);
  await page.keyboard.press('Control+Home');
  for (let count = 0; count < length; count++) await page.keyboard.press('Shift+ArrowRight');
}

/** Passes connections on to the coordinator, and resets the first that carries the reply to an insert. */
async function startResettingProxy() {
  let reset = false;
  const proxy = createServer((client) => {
    const server = connectSocket(Number(new URL(cluster.http).port), '127.0.0.1');
    client
      .on('error', () => {})
      .on('close', () => server.destroy())
      .pipe(server);
    server.on('error', () => {}).on('end', () => client.end());
    server.on('data', (bytes) => {
      if (reset || !bytes.includes('INSERT 0 1')) return void client.write(bytes);
      reset = true;
      client.resetAndDestroy();
    });
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  onTestFinished(() => void proxy.close());
  return { http: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`, hasReset: () => reset };
}

describe.skipIf(!chromiumPath && process.env.CI !== 'true')('the console', () => {
  beforeAll(async () => {
    const shape = etcdInstalled ? { nodes: 3, copies: 2, flags: ['--failover'] } : { nodes: 1 };
    [cluster, browser] = await Promise.all([startCluster(shape), launchChromium()]);
    db = await connect(cluster.url);
    await script(
      db,
      `CREATE TABLE t (n int); GRANT ALL ON t TO PUBLIC;
      CREATE USER ann PASSWORD 'ann'; CREATE USER bob PASSWORD 'bob'; CREATE USER eve PASSWORD 'eve'`,
    );
  });
  beforeEach(() => script(db, 'TRUNCATE t; INSERT INTO t VALUES (1), (2)'));
  afterAll(async () => {
    await Promise.all([db?.close(), browser?.close()]);
    await cluster?.stop();
  });

  test.each([
    ['left', '', (page: Page) => page.getByText('Nothing has run yet').click()],
    [
      'scrolled away from',
      '\n'.repeat(99),
      (page: Page) => page.locator('.cm-scroller').evaluate((editor) => editor.scrollTo(0, 9999)),
    ],
  ])('shows a selection that the user has %s before it runs it', async (_, gap, leave) => {
    const page = await open('sql');
    await select(page, `DELETE FROM t ${gap}WHERE n = 1`, 'DELETE FROM t'.length);
    await leave(page);
    await button(page, 'Run').click();
    await says(page.getByRole('status'), /Nothing has run. Press again/);
    await page.locator('.cm-selectionBackground').waitFor();
    expect(await rows()).toEqual(['1', '2']);
    await button(page, 'Run selection').click();
    await says(panel(page, 'Result'), /DELETE 2/);
  });

  test('runs a selection that is in sight at once, by mouse or by Tab', async () => {
    const page = await open('sql');
    await select(page, 'SELECT 12', 'SELECT 1'.length);
    await button(page, 'Run selection').click();
    await shows(panel(page, 'Rows'), ['1']);
    await select(page, 'SELECT 34', 'SELECT 3'.length);
    for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
    await shows(panel(page, 'Rows'), ['3']);
  });

  test('stays in a database that has been locked', async () => {
    for (const command of ['create', 'release']) await succeed([command, 'other', '--url', cluster.url]);
    const page = await open('sql', 'ann', 'ann');
    await page.clock.install();
    await page.reload();
    await page.getByLabel(/^Database/).selectOption('other');
    await succeed(['lock', 'other', '--url', cluster.url]);
    await eventually(async () => {
      await page.clock.runFor(10_000);
      expect(await page.getByRole('option', { name: 'other', exact: true }).count()).toBe(0);
    });
    await run(page, 'DELETE FROM t');
    await says(page.locator('main'), /"other" is locked|DELETE 2/);
    expect(await rows()).toEqual(['1', '2']);
  });

  test('writes once when the connection is reset, and says what it wrote', async () => {
    const proxy = await startResettingProxy();
    const page = await open('sql', 'ann', 'ann', proxy.http);
    await run(page, INSERT);
    await says(panel(page, 'Result'), /INSERT 0 1/);
    expect([proxy.hasReset(), await rows()]).toEqual([true, ['1', '2', '9']]);
  });

  test('writes once for a slow double click or a held key, and again when asked', async () => {
    const page = await open('sql');
    const sent = runsOf(page);
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    await run(page, INSERT);
    await says(panel(page, 'Result'), /INSERT 0 1/);
    await page.clock.runFor(700);
    await button(page, 'Run').click({ force: true });
    await page.clock.runFor(1000);
    await button(page, 'Run').dispatchEvent('click', { detail: 2 });
    await editorOf(page).dispatchEvent('keydown', { key: 'Enter', ctrlKey: true, repeat: true });
    await page.clock.resume();
    await run(page, 'INSERT INTO t VALUES (7), (8)');
    await says(panel(page, 'Result'), /INSERT 0 2/);
    await button(page, 'Run').click();
    await eventually(async () => expect(await rows()).toEqual(['1', '2', '7', '7', '8', '8', '9']));
    expect(sent).toHaveLength(3);
  });

  test('cancels only the query that is pointed at, however the list changes', async () => {
    const page = await open('queries');
    const endless = (name: string) => `${ENDLESS} -- ${name}`;
    const row = (name: string) =>
      panel(page, 'Running queries')
        .getByRole('row')
        .filter({ hasText: `-- ${name}` });
    const outcomes: Promise<string>[] = [];
    for (const name of ['first', 'second', 'third']) {
      outcomes.push(failure(db, endless(name)));
      await row(name).waitFor();
    }
    const running = () => lines(db, "SELECT id FROM sys.queries WHERE query LIKE 'SELECT count%' ORDER BY started");
    const ids = await running();
    onTestFinished(async () => {
      for (const id of await running()) await db.execute(`CANCEL QUERY '${id}'`);
      await Promise.all(outcomes);
    });
    const cancelled: string[] = [];
    page.on('request', (request) => cancelled.push(...(request.postData()?.match(/(?<=CANCEL QUERY ')[^']+/) ?? [])));
    const refreshed = () =>
      page.waitForResponse((response) => response.request().postData()?.includes('sys.queries') ?? false);
    await row('second').getByRole('button').hover();
    const place = await row('second').boundingBox();
    await page.mouse.down();
    await page.mouse.up();
    await page.getByText('Cancelled query').waitFor();
    expect(await row('second').boundingBox()).toEqual(place);
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    for (let count = 0; count < 3; count++) await refreshed();
    expect(await row('second').boundingBox()).toEqual(place);
    await page.mouse.move(0, 0);
    await row('second').waitFor({ state: 'detached' });
    expect([cancelled, await running()]).toEqual([[ids[1]], [ids[0], ids[2]]]);
  });

  test('asks for a new login after a new password, and has then run the script once and kept its results', async () => {
    const page = await open('sql', 'bob', 'bob');
    const sql = `${INSERT}; ALTER USER bob PASSWORD 'new'; SELECT 1`;
    await run(page, sql);
    await says(page.getByRole('alert'), /28000/);
    await page.getByRole('link', { name: 'Tables' }).click();
    await page.getByText('The session has ended').waitFor();
    expect(await page.content()).not.toContain('INSERT');
    await logIn(page, 'bob', 'new');
    await page.getByRole('link', { name: 'SQL' }).click();
    await says(panel(page, 'Statements'), /INSERT 0 1.*ALTER ROLE/);
    expect([await textOf(page), await rows()]).toEqual([sql, ['1', '2', '9']]);
  });

  test("leaves a dropped user's text to nobody else", async () => {
    const page = await open('sql', 'eve', 'eve');
    await typeSql(page, 'SELECT 1 AS private');
    await db.execute('DROP USER eve');
    await page.getByRole('link', { name: 'Tables' }).click();
    await page.getByText('The session has ended').waitFor();
    await logIn(page, 'ann', 'ann');
    await page.getByRole('link', { name: 'SQL' }).click();
    expect(await textOf(page)).toBe('');
  });

  test('logs out in every tab, stops what it runs, and lets nobody back in without the password', async () => {
    const page = await open('sql', 'ann', 'ann');
    const other = await page.context().newPage();
    await other.goto(`${cluster.http}/#tables`);
    await panel(other, 'Tables').waitFor();
    await run(page, ENDLESS);
    await eventually(async () => expect(await lines(db, 'SELECT query FROM sys.queries')).toContain(ENDLESS));
    await button(page, 'Log out').click();
    await button(other, 'Log in').waitFor();
    await eventually(async () => expect(await lines(db, 'SELECT query FROM sys.queries')).not.toContain(ENDLESS));
    await eventually(async () => expect(await page.context().cookies()).toEqual([]));
    expect(await page.evaluate(() => sessionStorage.length)).toBe(0);
    await page.reload();
    await page.getByLabel('User').fill('ann');
    await page.getByLabel('Password').fill('wrong');
    await page.keyboard.press('Enter');
    await says(page.getByRole('alert'), /28P01/);
    expect([page.url(), await page.evaluate(() => localStorage.getItem('session'))]).toEqual([
      `${cluster.http}/#sql`,
      null,
    ]);
  });

  test('works over HTTPS, with a cookie that goes over nothing else', async () => {
    const page = await open('sql', 'ann', 'ann', cluster.http.replace('http:', 'https:'));
    await run(page, `${INSERT}; SELECT n, n * 2 FROM t ORDER BY n`);
    await shows(panel(page, 'Rows'), ['1|2', '2|4', '9|18']);
    await eventually(async () => expect(await page.locator('.chart rect').count()).toBe(3));
    expect(await page.context().cookies()).toMatchObject([{ secure: true, httpOnly: true, sameSite: 'Strict' }]);
  });

  test.skipIf(!etcdInstalled)('goes on in the same session when etcd elects another leader', async () => {
    const page = await open('cluster');
    const leader = page.locator('.nodes .panel').filter({ hasText: 'leader' }).getByRole('heading');
    const first = await leader.textContent();
    await kill(cluster.nodes.find(({ name }) => name === first)!.pid);
    await says(leader, new RegExp(`^(?!${first})data`));
    await says(panel(page, 'Findings'), new RegExp(`"${first}".* is down.*etcd member`));
    await page.getByRole('link', { name: 'SQL' }).click();
    await run(page, `${INSERT}; SELECT sum(n) FROM t`);
    await shows(panel(page, 'Rows'), ['12']);
  });
});
