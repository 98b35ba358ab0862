// Times every scalar function on a column, beside DuckDB's of the same name. Both run in one kernel, on one thread.
import { typeName, useEvaluator } from '@colonnade/catalog';
import { Chunk, chunkOf, EVALUATOR, type Input, Kernel } from '@colonnade/kernel';
import { ColonnadeError, present, quoteText } from '@colonnade/protocol';
import {
  type Branch,
  bindQuery,
  columnMaker,
  type Definition,
  FUNCTIONS,
  isOperatorName,
  loadParser,
  type Project,
  parseStatement,
  printPlan,
  resolveFunction,
  type SelectStatement,
} from '@colonnade/sql';
import { report, sum } from './figures.ts';
import { type Sample, samplesFor } from './function-samples.ts';

const ROWS = 8192;
const DICTIONARY_WORDS = 100;
/** A function runs over its column as often as fits in this time. */
const MILLISECONDS = 8;
const MOST_PASSES = 64;
/** These read the server's state, and no column. */
const STATEFUL = new Set(['Catalogs', 'Enums', 'Logs', 'Sequences', 'Session', 'Locks and other sessions']);
const NAMES = { database: '', schema: '', sessionUser: '', currentUser: '', currentRole: '', version: '' };
const ENVIRONMENT = { ...NAMES, now: 0n, statementStart: 0n, timeZone: 'UTC' };
const NEVER = new AbortController().signal;

/** Nanoseconds for each row. */
interface Timing {
  readonly name: string;
  readonly ours: number;
  readonly theirs: number | undefined;
}

export async function benchFunctions({ only }: { readonly only?: RegExp }): Promise<void> {
  useEvaluator(EVALUATOR);
  await loadParser();
  const kernel = await Kernel.open({ threads: 1, memoryLimit: 2 ** 30 });
  const entries = Object.entries(FUNCTIONS)
    .flatMap(([heading, section]) => (STATEFUL.has(heading) ? [] : section))
    .filter((entry) => !entry.internal && !entry.returnsSet && !entry.volatile && entry.parameters.length > 0)
    .filter(({ signature }) => only?.test(signature) ?? true);
  const timings: Timing[] = [];
  const untimed: string[] = [];
  for (const entry of entries) {
    const found = await attempt(() => timingsOf(kernel, entry));
    if (found) timings.push(...found);
    else untimed.push(nameOf(entry));
  }
  await kernel.close();
  print(timings, untimed, only !== undefined);
}

const nameOf = ({ signature }: Definition): string => signature.replace(/: .*/, '');

async function attempt<T>(work: () => Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof ColonnadeError) return undefined;
    throw error;
  }
}

async function timingsOf(kernel: Kernel, entry: Definition): Promise<Timing[] | undefined> {
  const samples = samplesFor(entry) ?? [];
  const column = samples.find(({ varies }) => varies);
  if (!column) return undefined;
  const timed = async (name: string, chunks: readonly Chunk[]): Promise<Timing> => {
    const input = { types: [column.type], chunks: chunks.map((chunk) => ({ chunk, columns: [0] })) };
    const ours = await nanoseconds(kernel, ourQuery(entry, samples), input);
    return { name, ours, theirs: await attempt(() => nanoseconds(kernel, peerQuery(entry, samples), input)) };
  };
  const plain = await timed(nameOf(entry), await valuesOf(kernel, column, ROWS));
  if (column.type.kind !== 'text') return [plain];
  const [words] = await valuesOf(kernel, column, DICTIONARY_WORDS);
  const buffers = [new Uint8Array(), Uint8Array.from({ length: ROWS }, (_, row) => row % DICTIONARY_WORDS)];
  const codes = new Chunk(ROWS, [{ rows: ROWS, nulls: 0, width: 1, buffers, child: words?.columns[0] }]);
  return [plain, await timed(`${nameOf(entry)}, dictionary`, [codes])];
}

const columnsMade = new Map<string, Chunk[]>();

async function valuesOf(kernel: Kernel, { text, type }: Sample, rows: number): Promise<Chunk[]> {
  const query = `SELECT (${text})::${typeName(type)} FROM generate_series(1, ${rows}) n`;
  const known = columnsMade.get(query);
  if (known) return known;
  const { sql } = printPlan(bound(query), 'kernel');
  const chunks: Chunk[] = [];
  for await (const batch of kernel.run({ sql, inputs: [], output: [type] }, NEVER)) chunks.push(chunkOf(batch, [type]));
  columnsMade.set(query, chunks);
  return chunks;
}

function bound(query: string): Branch {
  const resolve = (): never => present<never>(undefined, 'a table');
  const context = { environment: ENVIRONMENT, parameters: [], newColumn: columnMaker(), resolve };
  return bindQuery((parseStatement(query) as SelectStatement).query, context);
}

function ourQuery({ name }: Definition, samples: readonly Sample[]): string {
  const newColumn = columnMaker();
  const columns = samples.flatMap(({ type, varies }) => (varies ? newColumn('sample', type) : []));
  const args = samples.map(({ type, text, varies }) => {
    if (varies) return present(columns[0]);
    const { plan } = bound(`SELECT ${quoteText(text)}::${typeName(type)}`);
    return present((plan as Project).items[0]).expression;
  });
  const expression = resolveFunction(name, args, ENVIRONMENT);
  const column = newColumn('result', expression.type);
  const input = { kind: 'provided', name: 'sample', columns, sources: [0] } as const;
  return printPlan({ plan: { kind: 'project', input, items: [{ column, expression }] }, columns: [column] }, 'kernel')
    .sql;
}

/** DuckDB has no function to compare with for a type that it lacks, or keeps in another form. */
const SHARED_TYPES =
  /^(bool|smallint|integer|bigint|real|double|numeric|text|date|time(stamp)? without|timestamp|interval|bytea|uuid)/;

function peerQuery({ name }: Definition, samples: readonly Sample[]): string {
  if (!samples.every(({ type }) => SHARED_TYPES.test(typeName(type)))) throw new ColonnadeError('0A000', name);
  const args = samples.map(({ type, text, varies }) =>
    varies ? 'c0' : `${quoteText(type.kind === 'array' ? `[${text.slice(1, -1)}]` : text)}::${typeName(type)}`,
  );
  const called = PEER_NAMES[name] ?? name;
  const call = isOperatorName(called) ? [...args.slice(0, -1), called, args.at(-1)].join(' ') : `"${called}"(${args})`;
  return `SELECT ${call} AS c0 FROM colonnade_input(0)`;
}

const PEER_NAMES: Readonly<Record<string, string>> = {
  '~': 'regexp_matches',
  regexp_like: 'regexp_matches',
  regexp_substr: 'regexp_extract',
  extract: 'date_part',
  btrim: 'trim',
};

/** Processor time, less that of preparing the statement. It includes reading the column and hashing the result. */
async function nanoseconds(kernel: Kernel, query: string, { types, chunks }: Input): Promise<number> {
  const sql = `SELECT (bit_xor(hash(c0)) >> 1)::BIGINT FROM (${query})`;
  const run = async (passes: number): Promise<number> => {
    const inputs = [{ types, chunks: Array.from({ length: passes }, () => chunks).flat() }];
    const before = process.cpuUsage();
    for await (const _ of kernel.run({ sql, inputs, output: [{ kind: 'bigint' }] }, NEVER));
    return sum(Object.values(process.cpuUsage(before))) / 1000;
  };
  await run(0);
  const [once, fixed] = [Math.min(await run(1), await run(1)), Math.min(await run(0), await run(0))];
  const passes = Math.min(MOST_PASSES, Math.floor(MILLISECONDS / Math.max(0.01, once - fixed)));
  const each = passes < 2 ? once - fixed : (Math.min(await run(passes), await run(passes)) - fixed) / passes;
  return Math.max(1, (each * 1e6) / ROWS);
}

function print(timings: readonly Timing[], untimed: readonly string[], some: boolean): void {
  const ratioOf = ({ ours, theirs }: Timing): number => ours / present(theirs);
  const compared = timings.filter(({ theirs }) => theirs).sort((a, b) => ratioOf(b) - ratioOf(a));
  const alone = timings.filter(({ theirs }) => !theirs).sort((a, b) => b.ours - a.ours);
  const line = (name: string, ...figures: string[]): void =>
    console.log(name.padEnd(72) + figures.map((figure) => figure.padStart(11)).join(''));
  line('nanoseconds for each row', 'Colonnade', 'DuckDB', 'ratio');
  for (const one of compared)
    line(one.name, one.ours.toFixed(0), present(one.theirs).toFixed(0), ratioOf(one).toFixed(2));
  for (const { name, ours } of alone) line(name, ours.toFixed(0));
  if (untimed.length > 0) console.log(`\nThe samples do not suit ${untimed.join('; ')}.\n`);
  const mean = Math.exp(sum(compared.map((one) => Math.log(ratioOf(one)))) / compared.length);
  const name = `${some ? 'some ' : ''}scalar functions, geometric mean against DuckDB`;
  report(name, mean, { most: 1 }, `${compared.length} cases that DuckDB also has`);
}
