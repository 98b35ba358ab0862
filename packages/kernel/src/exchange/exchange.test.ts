import { readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ColonnadeError } from '@colonnade/protocol';
import { expect, test } from 'vitest';
import { decimal, kinds, SAMPLES, sampleQuery, useKernel } from '../../../../test/support/arrow-batches.ts';
import { authority, exchanged, linkedNode, newExchange } from '../../../../test/support/links.ts';
import { eventually } from '../../../../test/support/nodes.ts';
import { pipedBatches } from './pipe.ts';

const engine = useKernel(() => ({ threads: 1 }));
const BIGINT = kinds('bigint');
const NUMBERS = 'SELECT i * 1000003 FROM range(500000) AS t(i)';
const send = async (sender, sql = NUMBERS, more = {}) => {
  await engine.batches(sql, BIGINT, { sender, ...more });
  return sender.finish();
};
const count = async (receiver) => {
  const inputs = [receiver.input(0, BIGINT)];
  return Number((await engine.rows('SELECT count(c0) FROM colonnade_input(0)', BIGINT, { inputs }))[0][0]);
};

test.each([
  [1, 'in memory', undefined],
  [4, 'in memory', undefined],
  [9000, 'in memory', undefined],
  [9000, 'spilled', 0],
])('%i rows of every type are read as they were made, %s', async (rows, _, allowance) => {
  const sql = sampleQuery(SAMPLES, rows);
  const types = SAMPLES.map(({ type }) => type);
  expect(await engine.differences((await exchanged(engine, sql, types, allowance)).input, sql)).toBe(0);
});

test.each([
  ['-128', '127', 1],
  ['-129', '0', 2],
  ['0', '128', 2],
  ['-32768', '32767', 2],
  ['0', '32768', 4],
  ['-2147483649', '0', 8],
  ['-9223372036854775808', '9223372036854775807', 8],
  ['0', '9223372036854775808', 16],
])('numbers from %s to %s take %i bytes', async (least, greatest, width) => {
  const sql = `SELECT n::DECIMAL(38,0) FROM (VALUES ('${least}'), ('${greatest}')) AS t(n), range(4)`;
  const { input, bytes } = await exchanged(engine, sql, [decimal(38, 0)]);
  expect([await engine.differences(input, sql), bytes]).toEqual([0, 8 * width]);
});

test.each([undefined, 0])('each batch has codes for the text that repeats in it (allowance %s)', async (allowance) => {
  const sql = `SELECT nullif(i % 128, 7)::TEXT, (i % 129)::TEXT, NULL::TEXT, if(i < 60000, 'same', i::TEXT)
    FROM range(90000) AS t(i)`;
  const { input, bytes } = await exchanged(engine, sql, kinds('text', 'text', 'text', 'text'), allowance);
  expect(await engine.differences(input, sql)).toBe(0);
  // Plain text would take more than this for its offsets alone.
  expect(bytes).toBeLessThan(90_000 * 4 * 4);
});

test('a query reads while its rows are being made, on a kernel with one thread', async () => {
  const [a, b] = [await linkedNode('a'), await linkedNode('b')];
  const exchange = newExchange();
  const [here, there] = [exchange.receiver(a), exchange.receiver(b)];
  const counting = Promise.all([count(here), count(there)]);
  const partition = { keys: [0], slots: Array.from({ length: 1024 }, (_, slot) => slot % 2) };
  const sent = await send(exchange.sender(a, [[a], [b]]), NUMBERS, { partition });
  expect([await counting, sent.rows]).toEqual([[500_000 - sent.rowsSent, sent.rowsSent], 500_000]);
  expect(there.rowsMade(0)).toBe(500_000);
});

test('a query that waits for rows can be cancelled', async () => {
  const controller = new AbortController();
  const inputs = [
    newExchange()
      .receiver(await linkedNode('a'))
      .input(0, BIGINT),
  ];
  const reading = engine.stream('FROM colonnade_input(0)', BIGINT, { inputs }, controller.signal).next();
  setImmediate(() => controller.abort(new ColonnadeError('57014', 'given up')));
  await expect(reading).rejects.toThrow('given up');
});

test('a broadcast reaches every node, and none sends it more than twice', async () => {
  const nodes = await Promise.all(Array.from({ length: 9 }, (_, at) => linkedNode(`node${at}`)));
  const exchange = newExchange();
  const sending = send(exchange.sender(nodes[3]!, [nodes], true));
  // The rows come before the query does.
  await eventually(() => expect(nodes.flatMap(({ accepted }) => accepted)).toHaveLength(8));
  const counts = await Promise.all(nodes.map((node) => count(exchange.receiver(node))));
  expect([counts, (await sending).rowsSent]).toEqual([nodes.map(() => 500_000), 8 * 500_000]);
  expect(Math.max(...nodes.map(({ dialled }) => dialled.length))).toBe(2);
});

test('a node that is down is named to the sender, however far down the tree it is', async () => {
  const nodes = await Promise.all(Array.from({ length: 8 }, (_, at) => linkedNode(`node${at}`)));
  const exchange = newExchange();
  for (const node of nodes) exchange.receiver(node);
  nodes[7]!.server.close();
  const failure = { code: '08001', message: expect.stringMatching(/^cannot reach node "node7"/) };
  await expect(send(exchange.sender(nodes[0]!, [nodes], true))).rejects.toMatchObject(failure);
});

test('a link that is cut fails its sender, and the next rows open another', async () => {
  const [a, b] = [await linkedNode('a'), await linkedNode('b')];
  const sending = send(newExchange().sender(a, [[b]]));
  await eventually(() => expect(b.accepted).toHaveLength(1));
  b.links.drop(b.accepted[0]!, 'cut');
  await expect(sending).rejects.toThrow(/node "b" at \d+/);
  const exchange = newExchange();
  expect(await Promise.all([count(exchange.receiver(b)), send(exchange.sender(a, [[b]]))])).toContain(500_000);
});

test('rows that were sent and never came are an error', async () => {
  const [a, b] = [await linkedNode('a'), await linkedNode('b')];
  const exchange = newExchange();
  const receiver = exchange.receiver(b);
  await engine.batches(NUMBERS, BIGINT, { sender: exchange.sender(a, [[b]]) });
  await send(exchange.sender(a, [[b]]));
  await expect(count(receiver)).rejects.toMatchObject({ code: '08006', message: expect.stringContaining('arrived') });
});

test('a refusal is the error of the sender', async () => {
  const [a, b] = [await linkedNode('a'), await linkedNode('b', { refusal: new ColonnadeError('08004', 'no') })];
  await expect(send(newExchange().sender(a, [[b]]))).rejects.toMatchObject({ code: '08004', message: 'no' });
});

test('with TLS, rows go only to a node whose certificate is from a trusted CA', async () => {
  const [own, next, other] = await Promise.all(['own', 'next', 'other'].map(authority));
  const a = await linkedNode('a', { trusted: `${own!.certificate}\n${next!.certificate}` });
  const b = await linkedNode('b', { pair: await next!.issue('b') });
  const c = await linkedNode('c', { pair: await other!.issue('c') });
  const exchange = newExchange();
  const receiver = exchange.receiver(b);
  await send(exchange.sender(a, [[b]]));
  expect(await engine.differences(receiver.input(0, BIGINT), NUMBERS)).toBe(0);
  await expect(send(exchange.sender(a, [[c]]))).rejects.toThrow(/cannot reach node "c".*certificate verify failed/);
});

test.each([
  ['has a bit flipped', (path: string) => writeFileSync(path, readFileSync(path).with(0, 1))],
  ['is cut short', (path: string) => truncateSync(path, 10)],
])('a spill file that %s is refused by name, and is removed', async (_, damage) => {
  const { receiver, to } = await exchanged(engine, NUMBERS, BIGINT, 0);
  const path = join(to.spillDirectory, readdirSync(to.spillDirectory)[0]!);
  damage(path);
  const failure = { code: 'XX001', message: expect.stringContaining(path) };
  await expect(count(receiver)).rejects.toMatchObject(failure);
  await expect(receiver.ended).rejects.toMatchObject(failure);
  receiver.close();
  await eventually(() => expect([readdirSync(to.spillDirectory), to.links.countSpilled(0)]).toEqual([[], 0]));
});

test('rows beyond the spill limit fail the query that they are for', async () => {
  const [a, b] = [await linkedNode('a'), await linkedNode('b', { spillLimit: 2 ** 20 })];
  const exchange = newExchange();
  const receiver = exchange.receiver(b, 1, 0);
  await send(exchange.sender(a, [[b]]));
  await expect(receiver.ended).rejects.toMatchObject({ code: '53400', hint: 'Raise the setting spill_limit.' });
});

test("a pipe's sender waits for its reader, and holds up no other rows", async () => {
  const [a, b] = [await linkedNode('a'), await linkedNode('b')];
  const [batch] = await engine.batches(NUMBERS, BIGINT);
  const [piped, other] = [newExchange(), newExchange()];
  const sender = piped.sender(a, [[b]]);
  let [added, rows] = [0, 0];
  const sending = (async () => {
    for (; added < 40; added++) await sender.add(batch, 0);
    await sender.finish();
  })();
  expect(await Promise.all([count(other.receiver(b)), send(other.sender(a, [[b]]))])).toContain(500_000);
  expect(added).toBeLessThan(20);
  for await (const one of pipedBatches(b.links, piped.key, new AbortController().signal)) {
    expect(Buffer.compare(one.body, batch.body)).toBe(0);
    rows += one.rows;
  }
  await sending;
  expect(rows).toBe(40 * batch.rows);
});
