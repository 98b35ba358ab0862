import type { Database } from '@colonnade/client';
import { expect, test } from 'vitest';
import { type Cluster, colonnade } from '../support/cluster.ts';
import { runShell } from '../support/examples.ts';
import { shareCluster } from '../support/shared-cluster.ts';
import { failure, lines } from '../support/sql.ts';
import { walk } from '../support/walk.ts';

let cluster: Cluster;
let db: Database;

shareCluster({ nodes: 1 }, (shared) => {
  ({ cluster, db } = shared);
});

const load = (table: string, input: string | Buffer, ...flags: string[]) =>
  colonnade(['load', table, '-', '--url', cluster.url, ...flags], { input });

test('docs/how-to/logs.md does what it says', () =>
  walk(
    'docs/how-to/logs.md',
    async (step) => (await runShell(step, cluster.dir, { COLONNADE_URL: cluster.url })).stdout,
  ));

/** Each line, and its logged_at, received_at, facility, severity, host, app, pid, message_id, data and message. */
const SYSLOG = {
  '<34>1 2024-10-11T22:14:15.003Z gate login - AUTH7 - \ufeffrejected "root"':
    '2024-10-11 22:14:15.003+00||4|2|gate|login||AUTH7||rejected "root"',
  '<165>1 2024-08-24T05:14:15-07:00 192.0.2.1 till 87 - [sale@1 id="7" note="a \\"b\\" \\] c"][origin] Zoë': String.raw`2024-08-24 12:14:15+00||20|5|192.0.2.1|till|87||{"sale@1":{"id":"7","note":"a \"b\" ] c"},"origin":{}}|Zoë`,
  '<13>1 - - - - - -': '||1|5||||||',
  '<30>Feb  5 17:32:18 mill cron[412]: run: done': '2021-02-05 16:32:18+00||3|6|mill|cron|412|||run: done',
  '<30>Jul 15 2019 17:32:18 cron: no host': '2019-07-15 15:32:18+00||3|6||cron||||no host',
  '2025-01-02T03:04:05.5+03:00 mill sshd[9]: in': '2025-01-02 00:04:05.5+00||||mill|sshd|9|||in',
  'Wed Jan 01 00:00:03 2020: <14>Dec 31 23:59:58 edge fw/act: a=1':
    '2019-12-31 22:59:58+00|2019-12-31 23:00:03+00|1|6|edge|fw/act||||a=1',
  'Mar  1 01:00:03 192.0.2.9 <14>1 2021-03-01T00:00:00Z edge fw - - - on':
    '2021-03-01 00:00:00+00|2021-03-01 00:00:03+00|1|6|edge|fw||||on',
  'Mar  1 01:00:03 mill tap[3]: saw <14>Dec 31 23:59:58 x':
    '2021-03-01 00:00:03+00||||mill|tap|3|||saw <14>Dec 31 23:59:58 x',
  'Mar  1 01:00:03 2001:db8::9 <14>Mar  1 01:00:00 edge fw: on':
    '2021-03-01 00:00:00+00|2021-03-01 00:00:03+00|1|6|edge|fw||||on',
  '<30>Jul 15 17:32:18 2019 mill cron: late year': '2019-07-15 15:32:18+00||3|6|mill|cron||||late year',
  '2025-01-02 03:04:05 -0330 mill sshd: apart': '2025-01-02 06:34:05+00||||mill|sshd||||apart',
  '<14>only text': '||1|6||||||only text',
  '   at frame 7': '|||||||||   at frame 7',
  '<192>Feb  5 17:32:18 mill x': '|||||||||<192>Feb  5 17:32:18 mill x',
  '<13>1 yesterday mill': '|||||||||<13>1 yesterday mill',
  'Feb 30 17:32:18 mill x': '|||||||||Feb 30 17:32:18 mill x',
};

test('syslog is read by both RFCs, and keeps every line', async () => {
  const flags = ['--create', '--format', 'syslog', '--year', '2021', '--time-zone', 'Europe/Oslo'];
  const { stderr } = await load('fields', Object.keys(SYSLOG).join('\r\n'), ...flags);
  expect(stderr).toContain('4 line(s), from line 14 on, have no valid syslog header');
  const expected = Object.entries(SYSLOG).map(([raw, fields]) => `${fields}|${raw}`);
  expect((await lines(db, 'SELECT * FROM fields')).sort()).toEqual(expected.sort());
});

test('a time with no year is the latest that is not well ahead, and a table takes the fields that it has', async () => {
  await db.execute('CREATE TABLE recent (logged_at timestamp, raw text)');
  const [, day, month, , clock] = new Date(Date.now() - 40 * 86_400_000).toUTCString().split(' ');
  const { stderr } = await load(
    'recent',
    `${month} ${day} ${clock} mill x: y\nstray\n`,
    '--format',
    'syslog',
    '--rejects',
    `${cluster.dir}/bad`,
  );
  expect(stderr).toMatch(/1 line\(s\) have no year.*\n.*set 1 bad row/);
  expect(await lines(db, 'SELECT extract(day FROM now() - logged_at) FROM recent')).toEqual(['40']);
  expect((await load('recent', 'a,b\n', '--format', 'syslog')).stderr).toContain('has no line with a syslog header');
});

test('lines are loaded as they are', async () => {
  await db.execute('CREATE TABLE plain (n serial, body text)');
  const texts = ['a,"b', '', ' \\N ', 'x\ry', '"', 'last'];
  await load('plain', `\ufeff${texts.join('\r\n')}`, '--format', 'lines', '--keep-empty-rows');
  expect(await lines(db, 'SELECT body FROM plain WHERE body IS NOT NULL ORDER BY n')).toEqual(texts);
  const { stderr } = await load('plain', Buffer.from('ok\n\ncaf\xe9\n', 'latin1'), '--format', 'lines');
  expect(stderr).toContain('line 3: the text is not valid UTF-8');
});

test.for([
  ["'a=1|b=2'", '{"a":"1","b":"2"}'],
  ["'Info gate: Remove: type=FWD| url = x=y |flag||=z|empty='", '{"type":"FWD","url":"x=y","empty":""}'],
  [String.raw`'a="x|\"y\\" |b="open|c="q"r'`, String.raw`{"a":"x|\"y\\","b":"\"open","c":"\"q\"r"}`],
  ["'a: 1; b: 2', '; ', ': '", '{"a":"1","b":"2"}'],
  ["''", '{}'],
])('pairs_to_json(%s)', async ([args, json]) => {
  expect(await lines(db, `SELECT pairs_to_json(${args})`)).toEqual([json]);
});

test('JSON operators read text', async () => {
  await db.execute(`CREATE TABLE notes AS SELECT '{"a": [1, {"b": "c"}]}'::varchar AS v, 'no' AS broken`);
  expect(await lines(db, "SELECT v -> 'a' ->> 0, v #>> '{a,1,b}', try_json(broken) IS NULL FROM notes")).toEqual([
    '1|c|t',
  ]);
  expect(await failure(db, "SELECT broken ->> 'a' FROM notes")).toMatch(/^22P02/);
  expect(await failure(db, "SELECT pairs_to_json(broken, '') FROM notes")).toMatch(/^22023/);
});
