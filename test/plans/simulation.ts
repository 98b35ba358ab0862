// Runs a plan's fragments one by one on a single kernel, keeping apart what each site would hold.
import { ONE_COLUMN, typeName, WEIGHT_COLUMN } from '@colonnade/catalog';
import { chunkOf } from '@colonnade/kernel';
import { printFragment } from '@colonnade/planner';
import { columnMaker, compareTyped, literal, parseValue, printPlan } from '@colonnade/sql';
import { rowTestsOf } from '@colonnade/storage';
import type { Table } from '../corpus/placement.ts';
import type { Result } from '../corpus/results.ts';
import { collect, rowsOf } from '../support/arrow-batches.ts';
import { documentedSlotOf } from '../support/slot-hash.ts';
import { catalogOf, type TableSpec } from './catalog.ts';

const typesOf = (columns) => columns.map((column) => column.type);
const isWeight = (id) => id === WEIGHT_COLUMN || id === ONE_COLUMN;

/** `statistics` may claim anything: no estimate is allowed to change an answer. */
export async function simulate(kernel, tables: (Table & TableSpec)[], statistics, moving: string[] = []) {
  const catalog = catalogOf(tables, { nodes: 3, statistics, moving });
  const run = ({ sql }, inputs, columns, partition?) =>
    collect(kernel.run({ sql, inputs, output: typesOf(columns), partition }, AbortSignal.timeout(60_000)));

  /** By table id, the batches of each shard. */
  const stored = new Map();
  async function load(relation, rows) {
    const { table, members, columns: declared } = relation;
    if (members) return Promise.all(members.map((member, at) => load(member.relation, shareOf(relation, at, rows))));
    const newColumn = columnMaker();
    const columns = declared.map(({ name, type }) => newColumn(name, type));
    const shards = [1, 2, 3].map(async (shard) => {
      const own = rows.filter((row, at) => shardOf(table, row, at, catalog.topology) === shard);
      const plan = { kind: 'values', columns, rows: own };
      return { shard, batches: await run(printPlan({ plan, columns }, 'kernel'), [], columns) };
    });
    stored.set(table.id, await Promise.all(shards));
  }
  for (const { name, rows } of tables) {
    const relation = catalog.relations.get(name);
    const types = typesOf(relation.columns);
    const typed = (text, at) => literal(types[at], text === null ? null : parseValue(text, types[at], 'UTC'));
    await load(
      relation,
      rows.map((row) => row.map(typed)),
    );
  }

  function scanned(scan, site) {
    const {
      table,
      columns,
      sources,
      shards,
      bounds = [],
      keyTests = [],
      distinctBy,
      merging,
      leading,
      paths = [],
    } = scan;
    const pathOf = (id) => paths.find((made) => made.id === id)?.path;
    const whole = table.kind === 'remote' || table.placement.kind === 'mirror';
    const isRead = ({ shard }) => whole || (site.name === `node${shard}` && (shards?.includes(shard) ?? true));
    const batches = (table.alike ?? [table])
      .flatMap(({ id }) => stored.get(id))
      .flatMap((part) => (isRead(part) ? part.batches : []));
    const positions = sources.map((id) => {
      const path = pathOf(id);
      if (path) return { from: path.column - 1, reading: path };
      return isWeight(id) ? { constant: 1n } : id - 1;
    });
    const types = typesOf(table.columns.filter(({ id }) => !isWeight(id)));
    const chunks = batches.map((batch) => ({ chunk: chunkOf(batch, types), columns: positions }));
    const read = columns.map(({ type }, at) => ({ id: sources[at], type, path: pathOf(sources[at]) }));
    const tests = [...rowTestsOf(read, bounds), ...keyTests];
    return { types: typesOf(columns), chunks, tests, distinctBy, merging, leading };
  }

  async function execute(fragments) {
    const sent = new Map();
    const received = ({ fragment, columns }, site) => {
      const types = typesOf(columns);
      const batches = arriving(sent.get(fragment), site);
      return { types, chunks: batches.map((batch) => ({ chunk: chunkOf(batch, types), columns: [...types.keys()] })) };
    };
    for (const fragment of fragments) {
      const printed = printFragment(withMergeOrder(fragment, sent));
      const streams = fragment.sites.map(async (site) => {
        const inputs = printed.inputs.map((leaf) =>
          leaf.kind === 'scan' ? scanned(leaf, site) : received(leaf, site),
        );
        return run(printed, inputs, fragment.columns, partitionOf(fragment));
      });
      sent.set(fragment.id, { fragment, streams: await Promise.all(streams) });
    }
    return sent.get(fragments.at(-1).id).streams.flat();
  }

  async function query(sql: string, parameters = []): Promise<Result> {
    try {
      const { fragments, bound } = catalog.plan(sql, { parameters, asText: true });
      const rows = rowsOf(typesOf(fragments.at(-1).columns), await execute(fragments));
      const columns = bound.columns.map(({ type }, at) => ({ name: bound.names[at], type: typeName(type) }));
      return { kind: 'rows', columns, rows };
    } catch (error) {
      return { kind: 'error', code: error.code ?? 'XX000', message: error.message };
    }
  }
  return { query, plan: catalog.plan };
}

function shareOf({ kind, members, columns, partitioned }, member, rows) {
  if (kind === 'replica') return rows;
  if (!partitioned) return rows.filter((_, at) => at % members.length === member);
  const position = columns.findIndex((column) => column.name === partitioned.columns[0].name);
  const { type } = columns[position];
  const boundary = parseValue(members[1].partition.from, type, 'UTC');
  const isAbove = ({ value }) => value !== null && compareTyped(value, boundary, type) >= 0;
  return rows.filter((row) => Number(isAbove(row[position])) === member);
}

function shardOf(table, row, position, topology) {
  const { placement } = table;
  if (placement?.kind !== 'sharded') return placement?.shard ?? 1;
  const layouts = [placement.layout, ...topology.otherLayouts(table)];
  return topology.layout(layouts[position % layouts.length]).slots[
    placement.key.length === 0 ? position % 3 : documentedSlotOf(placement.key.map((id) => row[id - 1]))
  ];
}

const positionIn = (columns) => (column) => columns.findIndex(({ id }) => id === column.id);

function partitionOf({ exchange, columns }) {
  return exchange?.keys && { keys: exchange.keys.map(positionIn(columns)), slots: exchange.slots };
}

function arriving({ fragment: { exchange }, streams }, site) {
  const target = [exchange.to].flat().findIndex(({ name }) => name === site.name);
  return streams.flat().filter((batch) => (exchange.kind === 'shuffle' ? batch.part === target : target >= 0));
}

/** The coordinator merges ordered gathers as it relays them. Here the last fragment sorts them instead. */
function withMergeOrder(fragment, sent) {
  const visit = (plan) => {
    if (plan.kind === 'project' || plan.kind === 'sort') return { ...plan, input: visit(plan.input) };
    const receive = plan.kind === 'union' ? plan.members[0].plan : plan;
    const keys = receive.kind === 'receive' && sent.get(receive.fragment).fragment.exchange.order;
    return keys ? { kind: 'sort', input: plan, keys } : plan;
  };
  return { ...fragment, plan: visit(fragment.plan) };
}
