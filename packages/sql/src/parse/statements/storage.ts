import { ColonnadeError, unsupported } from '@colonnade/protocol';
import type { DefElem, Node } from 'libpg-query';
import type { Storage } from '../../statement.ts';
import { checkDistinctColumns, firstRepeated, parseIdentifiers } from '../names.ts';
import { at } from '../position.ts';
import { bodiesOf, wordOf } from '../tree.ts';

/** What WITH (…) or SET (…) says of a table's placement and order. */
export function storageOptions(nodes: readonly Node[] | undefined, text: string): Storage {
  const options = bodiesOf(nodes, 'DefElem');
  const repeated = firstRepeated(options.map((option) => option.defname ?? ''));
  if (repeated) throw new ColonnadeError('22023', `parameter "${repeated}" specified more than once`);
  const storage: Storage = Object.assign(
    {},
    ...options.map((option) => at(text, option.location, () => storageOption(option))),
  );
  if (storage.shard !== undefined && storage.shardKey) {
    throw new ColonnadeError('22023', 'a table cannot have both "shard" and "shard_key"');
  }
  return storage;
}

/** RESET (…). Without `shard` or `shard_key`, a table is sharded as if neither had been given. */
export function resetOptions(nodes: readonly Node[] | undefined): Storage {
  const resets = bodiesOf(nodes, 'DefElem').map((option) => {
    if (option.arg) throw new ColonnadeError('42601', 'RESET must not include values for parameters');
    return parameterName(option) === 'sort_key' ? { sortKey: [] } : { shardKey: [] };
  });
  return Object.assign({}, ...resets);
}

function parameterName({ defnamespace, defname }: DefElem): 'shard' | 'shard_key' | 'sort_key' {
  const name = defnamespace ? `${defnamespace}.${defname}` : defname;
  if (name === 'shard' || name === 'shard_key' || name === 'sort_key') return name;
  throw unsupported(`table parameter "${name}"`, { hint: 'The parameters are shard, shard_key and sort_key.' });
}

function storageOption(option: DefElem): Storage {
  const name = parameterName(option);
  const { arg } = option;
  const value = arg && wordOf(arg);
  if (!value) throw new ColonnadeError('22023', `parameter "${name}" requires a value`);
  if (name === 'shard') return { shard: shardOf(value) };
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
