// A cluster as the binder and the planner see it, with no process behind it.
import { SLOT_COUNT } from '@colonnade/catalog';
import { planQuery, validate, validateFragments } from '@colonnade/planner';
import { bindQuery, COLONNADE_DIALECT, columnMaker, parseStatement, presentColumn } from '@colonnade/sql';
import type { Placement } from '../corpus/placement.ts';

const ENVIRONMENT = {
  now: 0n,
  timeZone: 'UTC',
  database: 'main',
  schema: 'public',
  sessionUser: 'admin',
  currentUser: 'admin',
  currentRole: 'admin',
  version: 'test',
};

export interface TableSpec {
  name: string;
  /** As in CREATE TABLE. */
  columns: string;
  placement: Placement;
}

/**
 * `statistics` is asked about a stored table, which has the name of the spec that it is part of as `whole`.
 * The `moving` tables have rows by a layout from before the last shard was added.
 */
export function catalogOf(specs: TableSpec[], { nodes, statistics, down = [] as string[], moving = [] as string[] }) {
  const shards = Array.from({ length: nodes }, (_, index) => index + 1);
  const layout = { id: 1, slots: Array.from({ length: SLOT_COUNT }, (_, slot) => shards[slot % nodes]) };
  const older = {
    id: 0,
    slots: layout.slots.map((shard, slot) => (shard < nodes ? shard : shards[slot % (nodes - 1)])),
  };
  const node = (shard) => ({ kind: 'node', name: `node${shard}` });
  const topology = {
    coordinator: { kind: 'coordinator', name: 'coordinator' },
    nodes: shards.map(node).filter((site) => !down.includes(site.name)),
    siteOfShard: node,
    siteOfRemote: (table) => ({ kind: 'remote', name: table.address, dialect: COLONNADE_DIALECT }),
    reachable: (site) => !down.includes(site.name),
    layout: (id) => (id === older.id ? older : layout),
    otherLayouts: ({ whole }) => (moving.includes(whole) ? [older.id] : []),
    statistics,
  };
  const relations = new Map(specs.map((spec) => [spec.name, relationOf(spec, spec.name)]));

  function bind(sql: string, parameters: (string | null)[], newColumn) {
    return bindQuery(parseStatement(sql).query, {
      resolve: ({ name }) => relations.get(name),
      environment: ENVIRONMENT,
      parameters: parameters.map((text) => ({ text: text ?? undefined, type: '' })),
      newColumn,
    });
  }

  /** Validates the plan after every rule, and the fragments. */
  function plan(sql: string, { parameters = [], destination = 'client', asText = false, checked = true } = {}) {
    const newColumn = columnMaker();
    const bound = bind(sql, parameters, newColumn);
    const items = bound.columns.map((column) => {
      const expression = presentColumn(column, asText, ENVIRONMENT);
      return { column: newColumn(column.name, expression.type), expression };
    });
    const query = { plan: { kind: 'project', input: bound.plan, items }, columns: items.map((item) => item.column) };
    const observe = (rule, result, outer) => {
      try {
        validate(result, outer);
      } catch (cause) {
        throw new Error(`after ${rule}: ${cause.message}`, { cause });
      }
    };
    const planned = planQuery(query, { topology, newColumn, destination, observe: checked ? observe : undefined });
    if (checked) validateFragments(planned);
    return { ...planned, bound };
  }

  return { topology, relations, plan };
}

let tables = 0;

function relationOf({ name, columns: text, placement }: TableSpec, whole: string, server = 1) {
  const { columns: declared, constraints } = parseStatement(`CREATE TABLE t (${text})`);
  const columns = declared.map((column, at) => ({ ...column, id: at + 1 }));
  const idOf = (wanted: string) => columns.find((column) => column.name === wanted).id;
  const base = { id: ++tables, schema: 'public', name, columns };
  // The remote members of one table are each on a server of their own.
  const members = () =>
    placement.members.map((its, index) => {
      const remotes = placement.members.slice(0, index + 1).filter((member) => member.kind === 'remote');
      const relation = relationOf({ name: `${name}_${index}`, columns: text, placement: its }, whole, remotes.length);
      return { id: relation.id, relation };
    });
  switch (placement.kind) {
    case 'stored': {
      const table = {
        ...base,
        whole,
        kind: 'stored',
        indexes: constraints.map((key) => ({ ...key, columns: key.columns.map(idOf) })),
        placement: storedPlacement(placement.options, columns),
      };
      return { ...base, kind: 'table', table };
    }
    case 'remote': {
      const remote = { address: `server${server}`, remoteSchema: 'public', remoteName: name };
      const remoteTypes = columns.map((column) => column.type);
      return { ...base, kind: 'table', table: { ...base, ...remote, remoteTypes, kind: 'remote' } };
    }
    case 'partitioned': {
      const partitions = [
        { kind: 'range', to: placement.at, nulls: true },
        { kind: 'range', from: placement.at, nulls: false },
      ];
      const parts = members().map((member, index) => ({ ...member, partition: partitions[index] }));
      const partitioned = {
        columns: [{ ...base.columns.find(({ name }) => name === placement.column), id: 1 }],
        partitionBy: { kind: 'range', column: 1 },
      };
      return { ...base, kind: 'merge', partitioned, members: parts };
    }
    default:
      return { ...base, kind: placement.kind, members: members() };
  }
}

function storedPlacement(options = '', columns) {
  const [option, value] = options.split(' = ');
  if (option === 'shard') return value === 'all' ? { kind: 'mirror' } : { kind: 'single', shard: Number(value) };
  const names = option ? value.slice(1, -1).split(', ') : [];
  return { kind: 'sharded', layout: 1, key: names.map((name) => columns.find((column) => column.name === name).id) };
}
