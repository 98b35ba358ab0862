import {
  type BaseMeasure,
  type ClusterState,
  type CubeColumn,
  type CubeModel,
  DATE,
  type DataCube,
  type Level,
  type ModelColumn,
  sameName,
  type Table,
  TEXT,
  TIMESTAMP,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { and, type Branch, coerce, type Expression, literal, type Plan, parseTypeName, TRUE } from '@colonnade/sql';
import { columnOf, modelOf, tableOf } from '../model/derive-model.ts';
import { memberValue } from '../model/member-values.ts';
import { findHierarchy, findMeasure } from '../model/names.ts';
import type { Question } from '../question.ts';
import { apply, UTC } from './measures.ts';
import { writtenAt } from './written-at.ts';

/** A table's columns in their order, and then its row ids, if it has any. */
export type ScanTable = (table: Table) => Branch;

/** A data cube's tables, as one plan that joins only those that are read. */
export class Facts {
  readonly #catalog: ClusterState;
  readonly #cube: DataCube;
  readonly #model: CubeModel;
  readonly #scan: ScanTable;
  readonly #scans = new Map<string, Branch>();

  constructor(catalog: ClusterState, cube: DataCube, scan: ScanTable) {
    this.#catalog = catalog;
    this.#cube = cube;
    this.#model = modelOf(catalog, cube);
    this.#scan = scan;
  }

  /** The dimensions that have been read. */
  get dimensions(): string[] {
    return [...this.#scans.keys()];
  }

  /** The members of each level of the question's hierarchies. */
  levels({ hierarchies }: Question): Expression[][] {
    return hierarchies.map(({ dimension, name, levels }) =>
      present(findHierarchy(this.#model, dimension, name), `hierarchy "${name}"`)
        .levels.slice(0, levels.length)
        .map((level) => this.#level(level)),
    );
  }

  /** What a measure aggregates. It is NULL for a measure of another application. */
  input(measure: BaseMeasure): Expression {
    const own = findMeasure(this.#model, measure.name);
    const foreign = measure.application !== undefined && !sameName(measure.application, this.#cube.name);
    if (!own || foreign || 'formula' in own) return literal(parseTypeName(measure.type), null);
    if (own.source) return this.#column(own.source);
    if (own.aggregate === 'count') return TRUE;
    const { dimension } = present(this.#cube.tables[0]);
    const table = tableOf(this.#catalog, this.#cube, dimension);
    return writtenAt(this.#catalog, table, this.#rows(dimension).columns[table.columns.length]);
  }

  /** Asked for once all has been read. A fact with no match in a dimension has the NULL member there. */
  plan(also: readonly string[] = []): Plan {
    for (const dimension of also) this.#rows(dimension);
    const [first, ...others] = this.#cube.tables;
    const column = (source: CubeColumn): Expression =>
      this.#column({ ...source, column: columnOf(this.#catalog, this.#cube, source).name });
    // A join reads earlier tables, which may bring them in.
    const joins = others.toReversed().flatMap(({ dimension, on }) => {
      if (!this.#scans.has(dimension)) return [];
      const pairs = on.map((pair) => apply('=', column(pair.equals), column({ dimension, column: pair.column })));
      return [{ right: this.#rows(dimension).plan, condition: and(pairs) }];
    });
    return joins.reduceRight(
      (left: Plan, join) => ({ kind: 'join', type: 'left', left, ...join, lateral: false }),
      this.#rows(present(first).dimension).plan,
    );
  }

  #level({ source, part, type }: Level): Expression {
    const column = this.#column(source);
    const value = column.type.kind === 'timestamptz' ? apply('timezone', literal(TEXT, 'UTC'), column) : column;
    if (part === 'date') return coerce(value, DATE, 'explicit', UTC);
    const member = part
      ? apply('date_part', literal(TEXT, part), coerce(value, TIMESTAMP, 'explicit', UTC))
      : memberValue(value);
    return coerce(member, parseTypeName(type), 'explicit', UTC);
  }

  #column({ dimension, column }: ModelColumn): Expression {
    const at = tableOf(this.#catalog, this.#cube, dimension).columns.findIndex(({ name }) => name === column);
    return present(this.#rows(dimension).columns[at]);
  }

  #rows(dimension: string): Branch {
    const rows = this.#scans.get(dimension) ?? this.#scan(tableOf(this.#catalog, this.#cube, dimension));
    this.#scans.set(dimension, rows);
    return rows;
  }
}
