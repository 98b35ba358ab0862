// The catalog keeps defaults, checks, views and bounds as text. When a label is renamed, they go on meaning its value.

import {
  boundsOneValue,
  closureOf,
  type DefinedType,
  definitionIdOf,
  definitionIdsIn,
  hasMembers,
  hasQuery,
  hasSegments,
  mapRowExpressions,
  type Partition,
  parentsOf,
  partitionPartsOf,
  put,
  queryOf,
  type Routine,
  type RowBound,
  type RowExpression,
  type RowPolicy,
  rowIn,
  type Share,
  type SqlType,
  type StoredQuery,
  type StoredTable,
  type Table,
  type TableColumn,
  typesUnder,
  typesUsedBy,
  valueOfPart,
  type WrittenSql,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import {
  type BindContext,
  bindDomainCheck,
  bindRoutineBody,
  bindRoutineDefault,
  bindRowValue,
  bindTableExpression,
  boundsOfArray,
  joinArray,
  quoteElement,
  replaceConstants,
  splitArray,
  writtenIn,
} from '@colonnade/sql';
import { bindText } from '../definitions/views/describe-query.ts';
import { bindContext, outlineResolver } from '../names/relations.ts';
import { currentRoutine } from '../names/routines.ts';
import type { WriteContext } from '../session/contexts.ts';
import { relabelRows } from './relabel-rows.ts';

/** It binds the texts as they are, so the enum must not have been changed yet. */
export function relabelDefinitions(context: WriteContext, id: number, from: string, to: string): void {
  const { state } = context;
  const ids = new Set([id]);
  for (const known of ids)
    for (const type of state.types.values()) if (typesUnder(type).includes(known)) ids.add(type.id);
  // A constant may be an argument of a function that takes the type, or be compared with what one returns.
  const routines = [...state.routines.values()].map((routine) => currentRoutine(context, routine));
  for (const { id: own, parameters, returns } of routines)
    if ([...parameters, returns].some(({ type }) => definitionIdOf(type) === id)) ids.add(own);
  const mayName = (table: Table): boolean =>
    (queryOf(table) ? closureOf(state, table, true) : [table]).some((used) =>
      typesUsedBy(used).some((type) => ids.has(type)),
    );
  const texts = new Relabeller(context, id, from, to);
  context.transaction.add([
    ...[...state.types.values()].flatMap((type) =>
      type.domain && ids.has(type.id) ? [put('types', texts.domain(type))] : [],
    ),
    ...routines.flatMap((routine) => {
      const relabelled = texts.routine(routine);
      return JSON.stringify(relabelled) === JSON.stringify(routine) ? [] : [put('routines', relabelled)];
    }),
    ...[...state.rowPolicies.values()].flatMap((policy) => {
      const relabelled = texts.policy(policy);
      return JSON.stringify(relabelled) === JSON.stringify(policy) ? [] : [put('rowPolicies', relabelled)];
    }),
    ...[...state.tables.values()].filter(mayName).map((table) => put('tables', texts.table(table))),
  ]);
}

class Relabeller {
  readonly #context: WriteContext;
  /** The new text of a value, or undefined if it has not the label. */
  readonly #text: (value: string, type: SqlType) => string | undefined;

  constructor(context: WriteContext, id: number, from: string, to: string) {
    this.#context = context;
    this.#text = (value, type) => {
      if (rowIn(type) && definitionIdsIn(type).includes(id)) return relabelRows(value, type, { id, from, to });
      if (definitionIdOf(type) !== id) return undefined;
      if (type.kind !== 'array') return value === from ? to : undefined;
      const items = splitArray(value);
      const renamed = items.map((item) => quoteElement(item === from ? to : item));
      return items.includes(from) ? joinArray(renamed, boundsOfArray(value)) : undefined;
    };
  }

  domain(defined: DefinedType): DefinedType {
    const { type } = defined;
    const domain = present(defined.domain);
    const checks = domain.checks.map((check) => ({
      ...check,
      sql: this.#sql(check.sql, (binding) => bindDomainCheck(check, type, binding)),
    }));
    const own = domain.default && { ...domain.default, sql: this.#default(domain.default, type) };
    return { ...defined, domain: { ...domain, checks, default: own } };
  }

  /** As in PostgreSQL, a body that is a string is left as it is. */
  routine(routine: Routine): Routine {
    const parameters = routine.parameters.map((parameter) => {
      const written = parameter.default;
      if (!written) return parameter;
      const sql = this.#sql(written.sql, (binding) =>
        bindRoutineDefault(written.sql, parameter, writtenIn(written, binding)),
      );
      return { ...parameter, default: { ...written, sql } };
    });
    const { body } = routine;
    if (body.kind !== 'standard') return { ...routine, parameters };
    const sql = this.#query(body.query, (text, binding) => bindRoutineBody(routine, text, binding));
    return { ...routine, parameters, body: { ...body, query: { ...body.query, sql } } };
  }

  policy(policy: RowPolicy): RowPolicy {
    const [using, check] = [policy.using, policy.check].map((query) => query && { ...query, sql: this.#query(query) });
    return { ...policy, using, check };
  }

  table(table: Table): Table {
    if (hasQuery(table))
      return { ...table, sql: this.#query(table), columns: table.columns.map((column) => this.#column(column)) };
    if (hasSegments(table) && table.materialized)
      return { ...table, materialized: { ...table.materialized, sql: this.#query(table.materialized) } };
    const [parent] = parentsOf(this.#context.state, table);
    const changes = {
      columns: table.columns.map((column) => this.#column(column)),
      partition: parent ? this.#share(table.partition, parent) : table.partition,
      ...(hasMembers(table) && {
        members: table.members.map((member) => ({
          ...member,
          partition: member.partition && this.#bounds(member.partition, table),
        })),
      }),
    };
    return mapRowExpressions({ ...table, ...changes }, (expression) => this.#expression(expression, table));
  }

  #sql(sql: string, bind: (binding: BindContext) => unknown): string {
    return replaceConstants(sql, { ...bindContext(this.#context), parameters: [], defining: true }, bind, this.#text);
  }

  #default(written: WrittenSql, type: SqlType): string {
    return this.#sql(written.sql, (binding) => bindTableExpression(written.sql, [], type, writtenIn(written, binding)));
  }

  #column(column: TableColumn): TableColumn {
    const { default: sql, defaultZone: timeZone, defaultTypes: types, missing, type } = column;
    return {
      ...column,
      default: sql === undefined ? sql : this.#default({ sql, timeZone, types }, type),
      missing: missing === undefined ? missing : (this.#text(missing, type) ?? missing),
    };
  }

  #expression<Kept extends RowExpression>(kept: Kept, table: Table): Kept {
    const columns = new Map(table.columns.map(({ name, type }) => [name, this.#context.newColumn(name, type)]));
    return {
      ...kept,
      sql: this.#sql(kept.sql, (binding) => bindRowValue(kept, table, (name) => columns.get(name), binding)),
    };
  }

  #query(stored: StoredQuery, bind: (sql: string, context: BindContext) => unknown = bindText): string {
    const resolve = outlineResolver(this.#context, stored);
    return this.#sql(stored.sql, (binding) => bind(stored.sql, { ...writtenIn(stored, binding), resolve }));
  }

  #share(share: Share | undefined, parent: StoredTable): Share | undefined {
    if (boundsOneValue(share)) return this.#bounds(share, parent);
    if (typeof share !== 'object' || share.kind !== 'rows') return share;
    const types = partitionPartsOf(parent.partitionBy).map((part) => valueOfPart(parent, part).type);
    const relabelled = (bound: RowBound): RowBound => ({
      ...bound,
      values: bound.values.map((value, at) => this.#text(value, present(types[at])) ?? value),
    });
    return { ...share, from: relabelled(share.from), to: relabelled(share.to) };
  }

  #bounds(partition: Partition, parent: Table): Partition {
    const [key] = partitionPartsOf('partitionBy' in parent ? parent.partitionBy : undefined);
    const { type } = valueOfPart(parent, present(key));
    const text = (value: string): string => this.#text(value, type) ?? value;
    if (partition.kind === 'values') return { ...partition, values: partition.values.map(text) };
    const [from, to] = [partition.from, partition.to].map((bound) => (bound === undefined ? bound : text(bound)));
    return { ...partition, from, to };
  }
}
