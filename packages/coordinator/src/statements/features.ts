import { OID, type Value, XID } from '@colonnade/catalog';
import { unsupported } from '@colonnade/protocol';
import {
  CATALOG_SHAPES,
  type CatalogShape,
  catalogShape,
  type Fact,
  type Readers,
  type Statement,
  type SystemCatalog,
} from '@colonnade/sql';
import type { BindingContext, StatementContext, SystemRelation } from '../session/contexts.ts';
import type { Descriptor, Descriptors } from './descriptor.ts';
import type { StatementOf } from './result.ts';
import { catalogTable, type SystemTable } from './system-table.ts';

/** What a folder adds to the language. The layers below it know it only through this. */
export interface Feature {
  readonly statements?: { readonly [Kind in Statement['kind']]?: Descriptor<StatementOf<Kind>> };
  /** By their schema. */
  readonly systemTables?: Readonly<Record<string, readonly SystemTable[]>>;
  /** What catalog functions look up, by OID. */
  readonly facts?: FactSources;
}

export type FactSources = { readonly [Name in Fact]?: (context: BindingContext) => (readonly [number, Value])[] };

const SYSTEM_COLUMNS = [
  { name: 'tableoid', type: OID },
  { name: 'xmin', type: XID },
];

/** Each of PostgreSQL's tables is there, with its own columns. It is empty unless a feature gives its rows. */
function shaped(shape: CatalogShape, given: readonly (SystemTable & SystemRelation)[]): SystemTable & SystemRelation {
  const { schema, name, columns, isView } = shape;
  const key = `${schema}.${name}`;
  const { rows, changing } = given.find((table) => table.key === key) ?? catalogTable(name, () => []);
  return { schema, name, key, columns, system: isView ? undefined : SYSTEM_COLUMNS, rows, changing };
}

/** All the features of a node. */
export class Features implements Descriptors {
  readonly readers: readonly Readers[];
  readonly systemTables: readonly (SystemTable & SystemRelation)[];
  readonly systemCatalog: (context: StatementContext) => SystemCatalog;
  readonly #descriptors: ReadonlyMap<string, Descriptor>;

  constructor(
    features: readonly Feature[],
    systemCatalog: (context: StatementContext, added: FactSources) => SystemCatalog,
  ) {
    const descriptors = features.flatMap(({ statements = {} }) => Object.entries(statements) as [string, Descriptor][]);
    this.#descriptors = new Map(descriptors);
    this.readers = descriptors.flatMap(([, { read }]) => read ?? []);
    const tables = features
      .flatMap(({ systemTables = {} }) => Object.entries(systemTables))
      .flatMap(([schema, own]) => own.map((table) => ({ ...table, schema, key: `${schema}.${table.name}` })));
    this.systemTables = [
      ...tables.filter(({ schema, name }) => !catalogShape(name, schema)),
      ...CATALOG_SHAPES.map((shape) => shaped(shape, tables)),
    ];
    const facts: FactSources = Object.assign({}, ...features.map((feature) => feature.facts));
    this.systemCatalog = (context) => systemCatalog(context, facts);
    const names = [...descriptors.map(([kind]) => kind), ...tables.map(({ key }) => key)];
    const repeated = names.find((name, at) => names.indexOf(name) !== at);
    if (repeated) throw new Error(`two features register ${repeated}`);
  }

  descriptorOf({ kind }: Statement): Descriptor {
    const descriptor = this.#descriptors.get(kind);
    if (descriptor) return descriptor;
    throw unsupported(`a statement of the kind "${kind}"`);
  }

  writes(statement: Statement): boolean {
    const { writes } = this.descriptorOf(statement);
    return typeof writes === 'boolean' ? writes : writes(statement, this);
  }
}
