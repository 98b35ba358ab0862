import type { Compression } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { DefElem, Node } from 'libpg-query';
import type { ParameterChanges, Storage } from '../../statement/tables.ts';
import { checkDistinctColumns, parseIdentifiers } from '../names.ts';
import { at } from '../position.ts';
import { bodiesOf, refuseClauses, wordOf } from '../tree.ts';
import { checkParameters, parameterChanges, parameterName, TABLE_PARAMETERS } from './parameters.ts';

/** Each parameter, with what RESET makes of it. Without `shard` or `shard_key`, a table is sharded as by default. */
const RESETS = {
  shard: { shardKey: [] },
  shard_key: { shardKey: [] },
  sort_key: { sortKey: [] },
  compression: { compression: 'auto' },
  partition_interval: { partitionInterval: '' },
  retention: { retention: '' },
  refresh: { refresh: 'manual' },
} satisfies Record<string, Storage>;

/** What WITH (…) or SET (…) says of how a table is kept. */
export function storageOptions(nodes: readonly Node[] | undefined, text: string): Storage {
  const { oids = 'false', ...given } = parameterChanges(nodes);
  refuseClauses({ 'a table WITH OIDS': !/^(f|false|off|no|0)$/i.test(oids) });
  const hint = `Beside PostgreSQL's, the parameters are ${Object.keys(RESETS).join(', ')}.`;
  const storage: Storage = Object.assign(
    postgresOnly(given, (changes) => checkParameters(changes, TABLE_PARAMETERS, hint)),
    ...bodiesOf(nodes, 'DefElem')
      .filter((option) => isOwn(parameterName(option)))
      .map((option) => at(text, option.location, () => storageOption(option))),
  );
  if (storage.shard !== undefined && storage.shardKey) {
    throw new ColonnadeError('22023', 'a table cannot have both "shard" and "shard_key"');
  }
  return storage;
}

export function resetOptions(nodes: readonly Node[] | undefined): Storage {
  const given = parameterChanges(nodes, true);
  return Object.assign(
    postgresOnly(given),
    ...Object.keys(given)
      .filter(isOwn)
      .map((name) => RESETS[name]),
  );
}

const isOwn = (name: string): name is keyof typeof RESETS => Object.hasOwn(RESETS, name);

function postgresOnly(given: ParameterChanges, check?: (changes: ParameterChanges) => void): Storage {
  const parameters = Object.fromEntries(Object.entries(given).filter(([name]) => !isOwn(name)));
  check?.(parameters);
  return Object.keys(parameters).length > 0 ? { parameters } : {};
}

function storageOption(option: DefElem): Storage {
  const name = parameterName(option);
  const { arg } = option;
  const value = arg && wordOf(arg);
  if (!value) throw new ColonnadeError('22023', `parameter "${name}" requires a value`);
  if (name === 'shard') return { shard: shardOf(value) };
  if (name === 'compression') return { compression: compressionOf(value) };
  if (name === 'partition_interval') return { partitionInterval: value };
  if (name === 'refresh') return { refresh: refreshOf(value) };
  if (name === 'retention') return { retention: value };
  // A bare name has been through the parser already.
  const columns = 'TypeName' in arg ? [value] : parseIdentifiers(value);
  checkDistinctColumns(columns);
  return name === 'shard_key' ? { shardKey: columns } : { sortKey: columns };
}

function shardOf(value: string): 'all' | number {
  if (value.toLowerCase() === 'all') return 'all';
  if (/^[1-9]\d{0,8}$/.test(value)) return Number(value);
  throw new ColonnadeError('22023', `invalid value for parameter "shard": ${value}`, {
    hint: 'Give all for a mirror table, or the number of a shard, counted from 1.',
  });
}

function compressionOf(value: string): Compression {
  const name = value.toLowerCase();
  if (name === 'auto' || name === 'zstd' || name === 'none') return name;
  throw new ColonnadeError('22023', `invalid value for parameter "compression": ${value}`, {
    hint: 'Give auto, zstd or none.',
  });
}

function refreshOf(value: string): 'always' | 'manual' {
  const name = value.toLowerCase();
  if (name === 'always' || name === 'manual') return name;
  throw new ColonnadeError('22023', `invalid value for parameter "refresh": ${value}`, {
    hint: 'Give always or manual.',
  });
}
