import { oidOf, type Statistics } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { quoteIfNeeded } from '@colonnade/sql';
import { lookUpTable } from '../../../names/lookup.ts';
import { lookupPath } from '../../../names/search-path.ts';
import type { BindingContext, NameContext } from '../../../session/contexts.ts';
import type { FactSources } from '../../../statements/features.ts';
import { catalogTable, type SystemTable } from '../../../statements/system-table.ts';
import { qualifiedName } from '../definitions.ts';
import { expressionText, partValueText } from '../index-definitions.ts';
import { objectsOf, type Relation } from '../objects.ts';

const CODES = { ndistinct: 'd', dependencies: 'f', mcv: 'm' };

type Listed = Statistics & { readonly on: Relation };

/** Those on the tables that the user may use. */
export function statisticsOf(context: NameContext): Listed[] {
  const tables = new Map(objectsOf(context).tables.map((relation) => [relation.table?.id, relation]));
  return [...context.state.statistics.values()].flatMap((statistics) => {
    const on = tables.get(statistics.table);
    return on ? { ...statistics, on } : [];
  });
}

const columnsOf = ({ parts }: Statistics): number[] =>
  parts.flatMap(({ column }) => column ?? []).sort((a, b) => a - b);

function kindCodes({ kinds, parts }: Statistics): string[] {
  const chosen = kinds.length > 0 ? kinds.map((kind) => CODES[kind]) : Object.values(CODES);
  return [...(parts.length > 1 ? chosen : []), ...(parts.some(({ expression }) => expression) ? ['e'] : [])];
}

export const STATISTICS_TABLE: SystemTable = catalogTable('pg_statistic_ext', (context) =>
  statisticsOf(context).map((statistics) => ({
    oid: oidOf(statistics.id),
    stxrelid: statistics.on.oid,
    stxname: statistics.name,
    stxnamespace: oidOf(statistics.schema),
    stxowner: oidOf(statistics.owner),
    stxstattarget: statistics.target ?? -1,
    stxkeys: columnsOf(statistics),
    stxkind: kindCodes(statistics),
  })),
);

function partsText(context: BindingContext, statistics: Listed): string {
  const { parts, on } = statistics;
  const columns = columnsOf(statistics).map((column) => partValueText(context, { column }, on));
  return [
    ...columns,
    ...parts.flatMap(({ expression }) => (expression ? expressionText(context, expression, on) : [])),
  ].join(', ');
}

function definitionOf(context: BindingContext, statistics: Listed): string {
  const { schema, name, kinds, on } = statistics;
  const named = [present(context.state.schemas.get(schema)).name, name].map(quoteIfNeeded).join('.');
  const chosen = kinds.length > 0 && kinds.length < Object.keys(CODES).length ? ` (${kinds.join(', ')})` : '';
  const table = lookUpTable(context, { name: on.name }) === on.table ? quoteIfNeeded(on.name) : qualifiedName(on);
  return `CREATE STATISTICS ${named}${chosen} ON ${partsText(context, statistics)} FROM ${table}`;
}

export const STATISTICS_FACTS: FactSources = {
  'statistics visible': (context) =>
    statisticsOf(context).map((one) => [
      oidOf(one.id),
      lookupPath(context).some(({ schema }) => schema?.id === one.schema),
    ]),
  'statistics columns': (context) => statisticsOf(context).map((one) => [oidOf(one.id), partsText(context, one)]),
  'statistics definition': (context) => statisticsOf(context).map((one) => [oidOf(one.id), definitionOf(context, one)]),
};
