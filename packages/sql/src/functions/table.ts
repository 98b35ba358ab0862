import { DESCRIPTIONS, type TypeDescription } from '@colonnade/catalog';
import { groupBy, present } from '@colonnade/protocol';
import type { Call } from '../plan/expression.ts';
import type { AggregateDefinition } from './aggregates/definition.ts';
import { GENERAL_AGGREGATES } from './aggregates/general.ts';
import { COUNTED_PERCENTILES, ORDERED_SET_AGGREGATES } from './aggregates/ordered-set.ts';
import { PARTIAL_AGGREGATES, STATISTICS } from './aggregates/statistics.ts';
import { WINDOW_FUNCTIONS } from './aggregates/windows.ts';
import { type Definition, define } from './definition.ts';
import { ARITHMETIC } from './library/arithmetic.ts';
import { ARRAYS } from './library/arrays.ts';
import { BINARY } from './library/binary.ts';
import { CASTS } from './library/casts.ts';
import { CATALOG } from './library/catalog.ts';
import { COLLATIONS } from './library/collations.ts';
import { COMPARISONS } from './library/comparisons.ts';
import { DATETIME_FUNCTIONS } from './library/datetime-functions.ts';
import { DATETIME_OPERATORS } from './library/datetime-operators.ts';
import { ENUMS } from './library/enums.ts';
import { FOLDS } from './library/folds.ts';
import { FORMATTING } from './library/formatting.ts';
import { JSON_FUNCTIONS } from './library/json.ts';
import { JSON_PATHS } from './library/json-paths.ts';
import { JSON_ROWS } from './library/json-rows.ts';
import { JSONB_FUNCTIONS } from './library/jsonb.ts';
import { LOGIC } from './library/logic.ts';
import { LOGS } from './library/logs.ts';
import { MATHEMATICS } from './library/mathematics.ts';
import { OUTPUT } from './library/output.ts';
import { PARTITION_HASH } from './library/partition-hash.ts';
import { PATTERNS } from './library/patterns.ts';
import { PLACEMENT } from './library/placement.ts';
import { PROCESSES } from './library/processes.ts';
import { RANGES } from './library/ranges.ts';
import { ROWS } from './library/rows.ts';
import { SEQUENCES } from './library/sequences.ts';
import { SERIES } from './library/series.ts';
import { SESSION } from './library/session.ts';
import { STATE_READERS } from './library/state-readers.ts';
import { TEXT_FUNCTIONS } from './library/text.ts';
import type { Signature } from './signature.ts';

function sectionOf({ functions }: TypeDescription): [string, Definition[]][] {
  if (!functions) return [];
  return [[functions.heading, Object.entries(functions.entries).map(([text, behaviour]) => define(text, behaviour))]];
}

/** The function table, under the headings of docs/reference/functions.md. */
export const FUNCTIONS: Readonly<Record<string, readonly Definition[]>> = {
  'Logic and comparison': [...LOGIC, ...COMPARISONS, ...CASTS, ...PARTITION_HASH, ...PLACEMENT],
  Numbers: [...ARITHMETIC, ...MATHEMATICS, ...STATE_READERS],
  Text: [...TEXT_FUNCTIONS, ...COLLATIONS, ...OUTPUT],
  'Pattern matching': PATTERNS,
  'Bytes and UUIDs': BINARY,
  'Dates and times': [...DATETIME_OPERATORS, ...DATETIME_FUNCTIONS],
  Formatting: FORMATTING,
  Arrays: ARRAYS,
  Ranges: RANGES,
  Rows: ROWS,
  JSON: [...JSON_FUNCTIONS, ...JSON_ROWS],
  JSONB: JSONB_FUNCTIONS,
  'JSON paths': JSON_PATHS,
  Enums: ENUMS,
  ...Object.fromEntries(DESCRIPTIONS.flatMap(sectionOf)),
  Logs: LOGS,
  Series: [...SERIES, ...FOLDS],
  Sequences: SEQUENCES,
  Session: SESSION,
  'Locks and other sessions': PROCESSES,
  Catalogs: CATALOG,
};

export const AGGREGATES: Readonly<Record<string, readonly AggregateDefinition[]>> = {
  Aggregates: GENERAL_AGGREGATES,
  Statistics: STATISTICS,
  'Ordered-set aggregates': ORDERED_SET_AGGREGATES,
  'Window functions': WINDOW_FUNCTIONS,
  'Partial aggregates': [...PARTIAL_AGGREGATES, ...COUNTED_PERCENTILES],
};

function indexByName<S extends Signature>(sections: Record<string, readonly S[]>): (name: string) => readonly S[] {
  const index = groupBy(Object.values(sections).flat(), ({ name }) => name);
  return (name) => index.get(name) ?? [];
}

export const overloadsOf = indexByName(FUNCTIONS);
export const aggregateOverloadsOf = indexByName(AGGREGATES);

const BY_KEY = new Map(
  Object.values(FUNCTIONS).flatMap((section) => section.map((entry) => [entry.key, entry] as const)),
);

export function definitionOf(call: Call): Definition {
  return present(BY_KEY.get(call.name), `the function ${call.name}`);
}

export function functionKind(name: string): 'scalar' | 'aggregate' | 'window' | 'set' | undefined {
  const aggregate = aggregateOverloadsOf(name)[0];
  if (aggregate) return aggregate.windowOnly ? 'window' : 'aggregate';
  const scalar = overloadsOf(name).find((entry) => !entry.internal);
  return scalar && (scalar.returnsSet ? 'set' : 'scalar');
}

export const isVolatile = (call: Call): boolean => definitionOf(call).volatile === true;

/** Whether a NULL in any argument gives NULL. */
export const isStrict = (call: Call): boolean => !definitionOf(call).takesNull;

export function canFail(call: Call): boolean {
  const { safe } = definitionOf(call);
  return !(typeof safe === 'function' ? safe(call) : safe);
}
