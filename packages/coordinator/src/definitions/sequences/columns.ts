// The sequences of serial and identity columns.
import {
  type Child,
  familyOf,
  freeName,
  type Identity,
  put,
  type Schema,
  type Sequence,
  sequencesOwnedBy,
  type Table,
  type TableColumn,
} from '@colonnade/catalog';
import { ColonnadeError, present, quoteText } from '@colonnade/protocol';
import { quoteIfNeeded, type SequenceOptions, sequenceType, type TableChange } from '@colonnade/sql';
import { requireColumn, schemaOf } from '../../names/lookup.ts';
import type { DefinitionContext, NameContext, WriteContext } from '../../session/contexts.ts';
import { relationNames } from '../../tables/indexes.ts';
import { redefine } from '../tables/redefine.ts';
import { addSequence, withOptions } from './new-sequence.ts';

export type NewColumn = Omit<TableColumn, 'id'> & { readonly sequence?: SequenceOptions | undefined };

/** `own` gives the new sequences to their columns, once the table has those. */
export async function withNewSequences(
  context: DefinitionContext,
  schema: Schema,
  table: string,
  given: readonly NewColumn[],
): Promise<{ columns: Omit<TableColumn, 'id'>[]; own(table: Table): void }> {
  const columns: Omit<TableColumn, 'id'>[] = [];
  const made = new Map<string, Sequence>();
  for (const { sequence: options, ...column } of given) {
    if (options) made.set(column.name, await sequenceFor(context, schema, table, column, options));
    columns.push(options ? { ...column, ...drawingOn(schema, present(made.get(column.name)), options) } : column);
  }
  const own = (defined: Table): void => {
    for (const [name, sequence] of made) {
      const { id, identity } = requireColumn(defined, name);
      const ownedBy = { table: defined.id, column: id };
      context.transaction.add([
        put('sequences', { ...sequence, owner: defined.owner, ownedBy, identity: identity && true }),
      ]);
    }
  };
  return { columns, own };
}

function sequenceFor(
  context: DefinitionContext,
  schema: Schema,
  table: string,
  column: NewColumn,
  options: SequenceOptions,
): Promise<Sequence> {
  const type = sequenceType(column.domain === undefined ? column.type : { kind: 'unknown' }, 'identity column');
  if ((options.name?.schema ?? schema.name) !== schema.name)
    throw new ColonnadeError('55000', 'sequence must be in same schema as table it is linked to');
  const name =
    options.name?.name ?? freeName(`${table}_${column.name}`, 'seq', new Set(relationNames(context, schema.id)));
  return addSequence(context, schema, name, { ...options, type });
}

function drawingOn(schema: Schema, { id, name }: Sequence, { always }: SequenceOptions): Partial<TableColumn> {
  if (always !== undefined) return { identity: { always, sequence: id } };
  return { default: `nextval(${quoteText(`${quoteIfNeeded(schema.name)}.${quoteIfNeeded(name)}`)}::regclass)` };
}

/** For a column that is to have a sequence like another's, from its start. */
export function optionsLike({ state }: NameContext, { always, sequence: id }: Identity): SequenceOptions {
  const { start, increment, min, max, cache, cycle } = present(state.sequences.get(present(id)));
  return {
    always,
    cycle,
    start: BigInt(start),
    increment: BigInt(increment),
    min: BigInt(min),
    max: BigInt(max),
    cache: BigInt(cache),
  };
}

/** An identity column's sequence has the column's type. */
export function retypeSequences(context: WriteContext, id: number): void {
  const { columns } = present(context.state.tables.get(id));
  for (const sequence of sequencesOwnedBy(context.state, id).filter(({ identity }) => identity)) {
    const type = sequenceType(
      present(columns.find((column) => column.id === sequence.ownedBy?.column)).type,
      'identity column',
    );
    if (type !== sequence.type) context.transaction.add([put('sequences', withOptions(context, sequence, { type }))]);
  }
}

export async function changeIdentity(
  context: WriteContext,
  table: Child,
  change: TableChange & { readonly kind: 'identity' },
): Promise<void> {
  const column = requireColumn(table, change.name);
  const label = `column "${column.name}" of relation "${table.name}"`;
  const { identity } = column;
  if (change.action === 'add') {
    const fault = faultForIdentity(column);
    sequenceType(column.type, 'identity column');
    if (fault) throw new ColonnadeError('55000', `${label} ${fault}`);
    const given = [{ ...column, sequence: change.options }];
    const { columns, own } = await withNewSequences(context, schemaOf(context, table), table.name, given);
    const changed = withIdentity(table, column, columns[0]?.identity);
    await redefine(context, table, changed);
    return own(changed);
  }
  if (!identity) {
    if (change.action === 'set' || !change.ifExists)
      throw new ColonnadeError('55000', `${label} is not an identity column`);
    return void context.notices.push(`${label} is not an identity column, skipping`);
  }
  const sequence = present(context.state.sequences.get(present(identity.sequence)));
  if (change.action === 'set') {
    const { always, ...options } = change.options;
    if (Object.keys(options).length > 0)
      context.transaction.add([put('sequences', withOptions(context, sequence, options))]);
    if (always === undefined) return;
  }
  // The sequence goes by itself once its column has no identity.
  for (const member of familyOf(context.state, table) as Child[]) {
    const own = member.columns.find((other) => other.identity?.sequence === sequence.id);
    const always = change.action === 'set' ? change.options.always : undefined;
    if (own)
      await redefine(
        context,
        member,
        withIdentity(member, own, always === undefined ? always : { ...own.identity, always }),
      );
  }
}

function faultForIdentity(column: TableColumn): string | undefined {
  if (!column.notNull) return 'must be declared NOT NULL before identity can be added';
  if (column.identity) return 'is already an identity column';
  return column.default === undefined && !column.generated ? undefined : 'already has a default value';
}

function withIdentity(table: Child, column: TableColumn, identity: TableColumn['identity']): Child {
  return { ...table, columns: table.columns.map((other) => (other === column ? { ...column, identity } : other)) };
}
