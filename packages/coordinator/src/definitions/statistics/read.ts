import type { Statistics } from '@colonnade/catalog';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import {
  type Body,
  bodiesOf,
  ExpressionTexts,
  itemsOf,
  type Readers,
  type Statement,
  statisticsTarget,
  stringsOf,
  type TableName,
  tableNameOf,
  tableNameOfParts,
  type WrittenPart,
  writtenPart,
} from '@colonnade/sql';
import { type Relabelling, relabellingReaders } from '../../statements/relabelling.ts';

export type StatisticsChange = Relabelling | { readonly kind: 'setTarget'; readonly target: number | undefined };

declare module '@colonnade/sql' {
  interface AddedStatements {
    readonly createStatistics: {
      readonly kind: 'createStatistics';
      readonly name: TableName | undefined;
      readonly table: TableName;
      readonly parts: readonly WrittenPart[];
      readonly kinds: Statistics['kinds'];
      readonly ifNotExists: boolean;
    };
    readonly alterStatistics: {
      readonly kind: 'alterStatistics';
      readonly name: TableName;
      readonly change: StatisticsChange;
      readonly ifExists: boolean;
    };
    readonly dropStatistics: {
      readonly kind: 'dropStatistics';
      readonly names: readonly TableName[];
      readonly ifExists: boolean;
    };
  }
}

const KINDS: Statistics['kinds'] = ['ndistinct', 'dependencies', 'mcv'];

function altered(
  type: string | undefined,
  object: Body<'RenameStmt'>['object'],
  change: () => StatisticsChange,
): Statement | undefined {
  if (type !== 'OBJECT_STATISTIC_EXT') return undefined;
  return {
    kind: 'alterStatistics',
    name: tableNameOfParts(stringsOf(itemsOf(object))),
    change: change(),
    ifExists: false,
  };
}

export const STATISTICS_READERS: Readers = {
  CreateStatsStmt({ defnames, relations: [relation, another] = [], exprs, stat_types, if_not_exists = false }, text) {
    if (another || !relation || !('RangeVar' in relation))
      throw unsupported('CREATE STATISTICS on anything but one table');
    const asked = stringsOf(stat_types);
    const unknown = asked.find((name) => !KINDS.some((kind) => kind === name));
    if (unknown) throw new ColonnadeError('42601', `unrecognized statistics kind "${unknown}"`);
    const texts = new ExpressionTexts(text).keysBetween('on', 'from');
    return {
      kind: 'createStatistics',
      name: defnames && tableNameOfParts(stringsOf(defnames)),
      table: tableNameOf(relation.RangeVar, text),
      parts: bodiesOf(exprs, 'StatsElem').map((element, at) => writtenPart(element, texts[at])),
      kinds: KINDS.filter((kind) => asked.includes(kind)),
      ifNotExists: if_not_exists,
    };
  },
  AlterStatsStmt: ({ defnames, stxstattarget, missing_ok = false }) => ({
    kind: 'alterStatistics',
    name: tableNameOfParts(stringsOf(defnames)),
    change: { kind: 'setTarget', target: statisticsTarget(stxstattarget) },
    ifExists: missing_ok,
  }),
  ...relabellingReaders(altered),
  DropStmt({ removeType, objects = [], missing_ok = false }) {
    if (removeType !== 'OBJECT_STATISTIC_EXT') return undefined;
    return {
      kind: 'dropStatistics',
      names: objects.map((name) => tableNameOfParts(stringsOf(itemsOf(name)))),
      ifExists: missing_ok,
    };
  },
};
