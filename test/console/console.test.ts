// The console in a real browser.
import { connect } from '@colonnade/client';
import type { Browser, Locator } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { postgresServer } from '../replication/servers.ts';
import { chromiumPath, editorOf, launchChromium } from '../support/browser.ts';
import { type Cluster, startCluster, succeed } from '../support/cluster.ts';
import { eventually, flushed, kill, pidOf } from '../support/nodes.ts';
import { postgresInstalled } from '../support/postgres.ts';
import { failure, lines, script } from '../support/sql.ts';
import { cubeCases } from './cube-cases.ts';
import { editorCases } from './editor-cases.ts';
import { ENDLESS, openConsole, panel, rowsIn, run, says, shows } from './pages.ts';
import { resultCases } from './result-cases.ts';

const MARKUP = '<img src=x onerror=alert(1)>]"';
const ODD_TABLE = `"${MARKUP.replace('"', '""')}"`;

let cluster: Cluster;
let browser: Browser;
let db;

const open = (view: string, user = 'admin', password = new URL(cluster.url).password) =>
  openConsole(browser, `${cluster.http}/#${view}`, user, password);

const node = (wanted: string) => cluster.nodes.find(({ name }) => name === wanted)!;
const shared = {
  open,
  get db() {
    return db;
  },
};

describe.skipIf(!chromiumPath && process.env.CI !== 'true')('the console', () => {
  beforeAll(async () => {
    [cluster, browser] = await Promise.all([startCluster({ copies: 2, spares: 1 }), launchChromium()]);
    db = await connect(cluster.url);
    await script(
      db,
      `CREATE TABLE shops (id int PRIMARY KEY, town text) WITH (shard = all);
      INSERT INTO shops VALUES (0, 'Ayr'), (1, '${MARKUP}'), (2, NULL);
      CREATE TABLE sales (id int, shop int, size text, units int) WITH (shard_key = 'id');
      INSERT INTO sales SELECT n, n % 3, CASE n % 2 WHEN 0 THEN 'large' ELSE 'small' END, 1 + n % 3 FROM generate_series(1, 6000) n;
      CREATE TABLE ${ODD_TABLE} WITH (shard_key = 'k') AS SELECT 1 AS k FROM generate_series(1, 2000);
      CREATE TABLE visits (hour int) PARTITION BY RANGE (hour) WITH (shard = all);
      CREATE TABLE visits_am PARTITION OF visits FOR VALUES FROM (0) TO (12);
      CREATE TABLE visits_pm PARTITION OF visits FOR VALUES FROM (12) TO (24);
      INSERT INTO visits SELECT generate_series(9, 16);
      CREATE MATERIALIZED VIEW weekdays WITH (shard = all) AS SELECT generate_series(1, 5) AS day;
      CREATE USER clerk PASSWORD 'clerk';
      ALTER USER clerk SET timezone = 'Asia/Tokyo';
      GRANT SELECT ON shops TO clerk;
      GRANT INSERT ON sales TO clerk`,
    );
  });
  afterAll(async () => {
    await Promise.all([db?.close(), browser?.close()]);
    await cluster?.stop();
  });

  test('lists tables with their rows and skew, and queries one whatever its name', async () => {
    const page = await open('tables');
    await shows(panel(page, 'Tables'), [
      expect.stringMatching(/^public.<img.*\|sharded\|2,000\|.*\|uneven 2.00×$/),
      expect.stringMatching(/^public.sales\|sharded\|6,000\|[\d.]+\skB\|\|1.0\d×$/),
      expect.stringMatching(/^public.shops\|mirror\|3\|.*\|$/),
      expect.stringMatching(/^public.visits\|partitioned table\|8\|/),
      expect.stringMatching(/^public.visits_am\|partition\|3\|/),
      expect.stringMatching(/^public.visits_pm\|partition\|5\|/),
      expect.stringMatching(/^public.weekdays\|materialized\|5\|/),
    ]);
    await panel(page, `public.${MARKUP}`).getByRole('button', { name: 'Query' }).click();
    await page.getByRole('button', { name: 'Run', exact: true }).click();
    await shows(panel(page, 'Rows'), Array(100).fill('1'));
  });

  test('runs a query by keyboard alone, and shows its values as text and as bars', async () => {
    const page = await open('tables');
    await panel(page, 'Tables').waitFor();
    for (const key of ['Tab', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
    await editorOf(page).and(page.locator(':focus')).waitFor();
    await page.keyboard.insertText(
      'SELECT town, sum(units) FROM sales JOIN shops s ON s.id = shop GROUP BY 1 ORDER BY 2',
    );
    await page.keyboard.press('Control+Enter');
    await shows(panel(page, 'Rows'), ['Ayr|2000', `${MARKUP}|4000`, 'NULL|6000']);
    await page.locator('.chart').getByText('Ayr', { exact: true }).waitFor();
    const widths = await page.locator('.chart rect').evaluateAll((bars) => bars.map((bar) => bar.width.baseVal.value));
    expect(widths.map((width) => (width / widths[0]).toFixed(2))).toEqual(['1.00', '2.00', '3.00']);
    expect(await page.locator('main img').count()).toBe(0);
    await page.keyboard.press('Tab');
    expect(await page.locator(':focus').textContent()).toBe('Run');
  });

  test.each([
    ['its own font', ''],
    ['a far wider font', '* { font-family: monospace !important; letter-spacing: 0.6em !important }'],
  ])('keeps every column in sight beside a long name or value, in %s', async (_, rule) => {
    const name = 'a_table_whose_name_is_as_long_as_a_name_can_be_in_this_database';
    await db.execute(`CREATE TABLE ${name} AS SELECT repeat('word ', 200) AS words, 1 AS n`);
    onTestFinished(() => db.execute(`DROP TABLE ${name}`));
    const hidden = (part: Locator) => part.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth);
    const page = await open('tables');
    await page.evaluate(
      async (rule) => document.adoptedStyleSheets.push(await new CSSStyleSheet().replace(rule)),
      rule,
    );
    expect(await hidden(panel(page, 'Tables').locator('.listing'))).toBe(0);
    await page.getByRole('link', { name: 'SQL' }).click();
    await run(page, `SELECT * FROM ${name}`);
    expect(await hidden(panel(page, 'Rows'))).toBe(0);
  });

  test('has a policy under which text cannot become markup', async () => {
    const page = await open('queries');
    page.removeAllListeners('console');
    const writing = page.evaluate(() => Object.assign(document.body, { innerHTML: '<b>bold</b>' }));
    await expect(writing).rejects.toThrow('TrustedHTML');
  });

  editorCases(shared);
  resultCases(shared);
  cubeCases(shared);

  test('draws a plan with its rows, and changes nothing by it', async () => {
    const page = await open('sql');
    await run(page, 'SELECT shop, count(*) FROM sales GROUP BY shop', 'Analyze');
    await shows(page.getByRole('article', { name: 'Fragment 1' }), [
      expect.stringMatching(/^data1\|3 rows\|\|[\d.]+ m?s$/),
      expect.stringMatching(/^data2\|3 rows\|\|[\d.]+ m?s$/),
    ]);
    await says(page.locator('.plan > .branch > .sources .exchange'), /^Gather6 rows/);
    await run(page, 'DELETE FROM sales', 'Analyze');
    await says(page.getByRole('alert'), /25006/);
    await run(page, 'SELECT 1; DELETE FROM sales', 'Explain');
    await says(page.getByRole('alert'), /42601/);
    expect(await lines(db, 'SELECT count(*) FROM sales')).toEqual(['6000']);
  });

  test("cancels its own statement, and another client's", async () => {
    const page = await open('sql');
    await run(page, ENDLESS);
    await eventually(async () => expect(await lines(db, 'SELECT query FROM sys.queries')).toContain(ENDLESS));
    await page.getByRole('button', { name: 'Cancel' }).click();
    await eventually(async () => expect(await lines(db, 'SELECT query FROM sys.queries')).not.toContain(ENDLESS));
    await page.getByRole('link', { name: 'Queries' }).click();
    await page.getByText('Nothing is running').waitFor();
    const other = failure(db, ENDLESS);
    await page
      .getByRole('region', { name: 'Running queries' })
      .getByRole('row')
      .filter({ hasText: ENDLESS })
      .getByRole('button')
      .click();
    expect(await other).toMatch(/^57014/);
  });

  test('pivots a cube, and filters it by a member whatever its name', async () => {
    await db.execute('CREATE CUBE sold ON sales JOIN shops ON sales.shop = shops.id');
    const page = await open('cubes');
    const cells = panel(page, 'Cells');
    await shows(cells, ['6,000']);
    await page.getByLabel('units.SUM').check();
    await page.getByLabel('contributors.COUNT', { exact: true }).uncheck();
    await page.getByLabel(/^town/).selectOption('Rows');
    await page.getByLabel(/^size/).selectOption('Columns');
    await eventually(async () =>
      expect((await rowsIn(cells)).sort()).toEqual([
        `${MARKUP}|4,000|2,000|2,000`,
        'Ayr|2,000|1,000|1,000',
        'NULL|6,000|3,000|3,000',
        'Total|12,000|6,000|6,000',
      ]),
    );
    await page.getByLabel('Totals').uncheck();
    await page.getByLabel(/^town/).selectOption('Filter');
    await page.getByLabel(/^Member/).selectOption(MARKUP);
    await shows(cells, ['2,000|2,000']);
    await page.getByLabel(/^Member/).selectOption('NULL');
    await shows(cells, ['3,000|3,000']);
  });

  test('shows a user only what SQL would', async () => {
    const page = await open('', 'clerk', 'clerk');
    await shows(panel(page, 'Tables'), [
      'public.sales|sharded||||',
      expect.stringMatching(/^public.shops\|mirror\|3\|/),
    ]);
    for (const [name, text] of Object.entries({ Cluster: 'Only an admin', Jobs: 'Only an admin', Cubes: 'no cubes' })) {
      await page.getByRole('link', { name }).click();
      await page.getByText(text).waitFor();
    }
  });

  test("gives a past statement's error, and its time in UTC whatever the user's zone", async () => {
    const page = await open('sql', 'clerk', 'clerk');
    await run(page, 'SELECT 1 / 0 AS zoned');
    await says(page.getByRole('alert'), /22012/);
    await page.getByRole('link', { name: 'Queries' }).click();
    await page.getByRole('button', { name: 'AS zoned' }).click();
    await says(panel(page, 'Statement'), /22012 division by zero/);
    const [started] = await lines(db, "SELECT started::text FROM sys.query_history WHERE query LIKE '% AS zoned'");
    expect(await panel(page, 'History').textContent()).toContain(started!.slice(0, 19));
  });

  test('keeps the chosen theme, also for the login form', async () => {
    const page = await open('jobs');
    await page.getByLabel(/^Theme/).selectOption('Dark');
    await page.getByRole('button', { name: 'Log out' }).click();
    await page.reload();
    expect(await page.locator('form').evaluate((form) => getComputedStyle(form).colorScheme)).toBe('dark');
  });

  test("shows any user a table's true skew, and its new column", async () => {
    await script(
      db,
      `CREATE SCHEMA own; GRANT USAGE ON SCHEMA own TO clerk;
      CREATE TABLE own.lopsided WITH (shard_key = 'k') AS SELECT 1 AS k FROM generate_series(1, 2000);
      GRANT SELECT ON own.lopsided TO clerk`,
    );
    onTestFinished(() => db.execute('DROP SCHEMA own CASCADE'));
    const page = await open('tables', 'clerk', 'clerk');
    await says(panel(page, 'Tables'), /own.lopsided.*uneven 2.00×/);
    await says(panel(page, 'own.lopsided'), /kinteger/);
    await db.execute('ALTER TABLE own.lopsided ADD COLUMN added text');
    await says(panel(page, 'own.lopsided'), /addedtext/);
  });

  test("fits every view to a phone's width, and charts each node's load", async () => {
    const page = await open('sql');
    await page.setViewportSize({ width: 360, height: 700 });
    await run(page, 'SELECT size, count(*) FROM sales GROUP BY 1');
    const views = {
      SQL: 'Chart',
      Tables: 'public.sales',
      Queries: 'History',
      Jobs: 'Jobs',
      Cubes: 'Cells',
      Cluster: 'Load',
    };
    for (const [name, part] of Object.entries(views)) {
      await page.getByRole('link', { name }).click();
      if (name === 'Tables') {
        await page.getByRole('button', { name: part }).press('Enter');
        await page.keyboard.press('Tab');
        expect(await page.locator(':focus').textContent()).toBe('Query');
      }
      await panel(page, part).waitFor();
      // A panel clips what is too wide for it, which the page's width would not show.
      const edges = await page
        .locator('.panel > *, header > *, .toolbar > *')
        .evaluateAll((parts) => [
          document.documentElement.scrollWidth,
          ...parts.map((one) => one.getBoundingClientRect().right),
        ]);
      expect([name, Math.max(...edges)]).toEqual([name, 360]);
    }
    const [charts, nodes] = [4, 4];
    const lines = panel(page, 'Load').locator('[aria-label="line"] path[d*="L"]');
    await eventually(async () => expect(await lines.count()).toBe(charts * nodes));
  });

  test("lists jobs, and a database's subscriptions", async () => {
    await succeed(['shard', 'rebalance', '--url', cluster.url]);
    await succeed(['create', 'copy', '--url', cluster.url]);
    await db.execute('CREATE PUBLICATION all_shops FOR TABLE shops');
    const subscribe = `CREATE TABLE shops (id int PRIMARY KEY, town text);
      CREATE SUBSCRIPTION follow CONNECTION '${cluster.url}' PUBLICATION all_shops`;
    await succeed(['sql', '--url', cluster.url, '-d', 'copy', '-c', subscribe]);
    const page = await open('jobs');
    await shows(panel(page, 'Jobs'), [expect.stringMatching(/^1\|rebalance \|done\|/)]);
    await shows(panel(page, 'Subscriptions'), [
      expect.stringMatching(/^follow\|caught up\|this database\|all_shops\|/),
    ]);
    await page.getByLabel(/^Database/).selectOption('copy');
    await shows(panel(page, 'Subscriptions'), [expect.stringMatching(/^follow\|streaming\|/)]);
    expect(await page.content()).not.toContain(new URL(cluster.url).password);
  });

  test.skipIf(!postgresInstalled)('follows a subscription to PostgreSQL, and says why it waits', async () => {
    const publisher = await postgresServer();
    let stopped: Promise<void> | undefined;
    onTestFinished(() => stopped ?? publisher.stop());
    const table = 'CREATE TABLE tolls (id int PRIMARY KEY)';
    await publisher.run(table, 'INSERT INTO tolls VALUES (1)', 'CREATE PUBLICATION tolls FOR TABLE tolls');
    const page = await open('sql');
    await page.getByLabel(/^Database/).selectOption('copy');
    await run(
      page,
      `${table} WITH (shard = all); CREATE SUBSCRIPTION tolls CONNECTION '${publisher.connection}' PUBLICATION tolls`,
    );
    await says(panel(page, 'Statements'), /2 done/);
    await page.getByRole('link', { name: 'Jobs' }).click();
    const row = async () => (await rowsIn(panel(page, 'Subscriptions'))).at(-1);
    await eventually(async () => expect(await row()).toMatch(new RegExp(`^tolls\\|streaming\\|.*${publisher.port}`)));
    stopped = publisher.stop();
    await eventually(async () => expect(await row()).toMatch(/^tolls\|waiting\|.*\|[^|]+$/));
    expect(await panel(page, 'Subscriptions').textContent()).not.toContain('correct-horse');
  });

  test('shows how little a job had copied when it failed', async () => {
    const { dir } = node('spare1');
    const command = (...words: string[]) => succeed([...words, '--url', cluster.url]);
    // With no room for a copy, the spare keeps the job running.
    for (const words of [['stop'], ['set', 'disk_reserve=1000000GB'], ['start']]) await succeed([...words, dir]);
    await flushed(db);
    await command('shard', 'add', '--on', 'spare1', '--no-wait');
    await kill(pidOf(dir));
    await command('node', 'remove', 'spare1');
    const page = await open('jobs');
    await says(panel(page, 'Jobs'), /add shards spare1failed0 B of [1-9]/);
    expect(await command('job', 'list')).toMatch(/failed.*\b0%/);
  });

  test('names a coordinator that does not answer, and does not say that nothing runs', async () => {
    const page = await open('queries');
    await page.getByText('Nothing is running').waitFor();
    process.kill(node('data2').pid, 'SIGSTOP');
    try {
      await says(panel(page, 'Running queries'), /node "data2" did not answer/);
      expect(await page.getByText('Nothing is running').count()).toBe(0);
    } finally {
      process.kill(node('data2').pid, 'SIGCONT');
    }
    await page.getByText('Nothing is running').waitFor();
  });

  test('does not pass old figures for new while its coordinator hangs', async () => {
    const page = await open('queries');
    await page.clock.install();
    await page.getByRole('link', { name: 'Cluster' }).click();
    await says(page.locator('.figures'), /healthy/);
    const { pid } = node('coordinator');
    process.kill(pid, 'SIGSTOP');
    try {
      await eventually(async () => {
        await page.clock.runFor(10_000);
        expect(await page.locator('main').textContent()).toMatch(/Clusterunknown.*has not answered.*out of date/);
      });
    } finally {
      process.kill(pid, 'SIGCONT');
    }
    await page.getByRole('alert').waitFor({ state: 'detached' });
  });

  test('follows a node that goes down, and says so when it can know no more', async () => {
    const page = await open('cluster');
    await says(page.locator('.figures'), /healthy.*3 of 3.*4 of 4.*8,003/);
    await kill(cluster.nodes[1]!.pid);
    await says(panel(page, 'data2'), /Shard 1down.*Shard 2down.*Mirrorsdown/);
    await says(panel(page, 'data1'), /leader.*Shard 1serving.*Shard 2serving/);
    await says(panel(page, 'Findings'), /"data2".* is down/);
    await kill(node('data1').pid);
    await says(panel(page, 'Findings'), /The leader, node "data1", is out of reach.*colonnade promote/s);
    expect([await page.locator('.figures').textContent(), await page.getByRole('alert').count()]).toEqual([
      'Clusterfailing',
      0,
    ]);
    await kill(node('coordinator').pid);
    await says(page.getByRole('alert'), /does not answer.*out of date/);
    await page.getByRole('link', { name: 'SQL' }).click();
    await run(page, 'DELETE FROM sales');
    await says(page.getByRole('alert'), /does not answer.*may have run/);
  });
});
