// The text of a row, or of an array of rows, in which an enum's label is renamed.
import {
  definitionIdsIn,
  fieldsOf,
  labelsOf,
  packLabels,
  rowType,
  type ScalarType,
  type SqlType,
  TEXT,
} from '@colonnade/catalog';
import { boundsOfArray, formatValue, joinArray, parseValue, quoteElement, splitArray } from '@colonnade/sql';

interface Renaming {
  readonly id: number;
  readonly from: string;
  readonly to: string;
}

export function relabelRows(text: string, type: SqlType, renaming: Renaming): string {
  if (type.kind === 'array') {
    const items = splitArray(text).map((item) => item && relabelRows(item, type.element, renaming));
    return joinArray(items.map(quoteElement), boundsOfArray(text));
  }
  const before = outline(type, { ...renaming, to: renaming.from }) as ScalarType;
  return formatValue(parseValue(text, before, 'UTC'), outline(type, renaming), 'UTC');
}

/** Whatever has not the enum in it is text, and so stays as it was written. */
function outline(type: SqlType, renaming: Renaming): SqlType {
  if (!definitionIdsIn(type).includes(renaming.id)) return TEXT;
  if (type.kind === 'array') return { ...type, element: outline(type.element, renaming) as ScalarType };
  if (type.kind === 'row')
    return rowType(fieldsOf(type).map(({ name, type: own }) => ({ name, type: outline(own, renaming) })));
  if (type.kind !== 'enum') return TEXT;
  const labels = labelsOf(type).map(({ key, label }) => ({
    key,
    label: label === renaming.from ? renaming.to : label,
  }));
  return { ...type, labels: packLabels(labels) };
}
