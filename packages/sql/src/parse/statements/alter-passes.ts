// PostgreSQL makes the changes of one ALTER TABLE in an order of its own, whichever they are written in.
import { ColonnadeError } from '@colonnade/protocol';
import type { TableChange, TypeChange } from '../../statement/tables.ts';
import { firstRepeated } from '../names.ts';

const PASSES = ['drops', 'types', 'late drops', 'columns', 'not null', 'keys', 'defaults and checks', 'rest'] as const;

/** All types change at once, so that each USING reads the old row. */
export function inPasses(changes: readonly TableChange[]): readonly TableChange[] {
  const columns = changes.flatMap((change) => (change.kind === 'setTypes' ? change.columns : []));
  const twice = firstRepeated(columns.map(({ name }) => name));
  if (twice) throw new ColonnadeError('0A000', `cannot alter type of column "${twice}" twice`);
  if (columns.length === 0 && changes.some(changesKeys)) return changes;
  const all = changes.filter(({ kind }) => kind !== 'setTypes');
  if (columns.length > 0) all.push({ kind: 'setTypes', columns });
  return PASSES.flatMap((pass) => all.filter((change) => passOf(change, columns) === pass));
}

/** PostgreSQL has no such change. It may have to come after a column is added, and before another is dropped. */
const changesKeys = (change: TableChange): boolean =>
  change.kind === 'place' && (change.shard ?? change.shardKey ?? change.sortKey) !== undefined;

function passOf(change: TableChange, retyped: readonly TypeChange[]): (typeof PASSES)[number] {
  switch (change.kind) {
    case 'dropColumn':
      // A USING may still read it.
      return retyped.some(({ using }) => using?.toLowerCase().includes(change.name.toLowerCase()))
        ? 'late drops'
        : 'drops';
    case 'dropConstraint':
    case 'dropExpression':
      return 'drops';
    case 'setTypes':
      return 'types';
    case 'addColumn':
      return 'columns';
    case 'setNotNull':
      return change.notNull ? 'not null' : 'drops';
    case 'setDefault':
      return change.sql === undefined ? 'drops' : 'defaults and checks';
    case 'identity':
      return ({ drop: 'drops', add: 'defaults and checks', set: 'rest' } as const)[change.action];
    case 'addConstraint':
      return change.constraint.kind === 'primaryKey' || change.constraint.kind === 'unique'
        ? 'keys'
        : 'defaults and checks';
    default:
      return 'rest';
  }
}
