import type { SqlType, Value } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { formatDate, formatTime, formatTimestamp } from './calendar.ts';
import { decimalOf, formatDecimal } from './decimal.ts';
import { formatFloating } from './float.ts';
import { formatInterval, intervalOf } from './interval.ts';
import { findSessionZone, formatInstant } from './time-zone.ts';

/** PostgreSQL's output function for the type. NULL has no text. */
export function formatValue(nullable: Value, type: SqlType, timeZone: string): string {
  const value = present(nullable, 'the value to format');
  switch (type.kind) {
    case 'boolean':
      return value ? 't' : 'f';
    case 'real':
    case 'double':
      return formatFloating(Number(value), type.kind);
    case 'decimal':
      return formatDecimal(decimalOf(value, type));
    case 'char':
      return value + ' '.repeat(Math.max(0, (type.length ?? 0) - [...String(value)].length));
    case 'date':
      return formatDate(BigInt(value));
    case 'time':
      return formatTime(BigInt(value));
    case 'timestamp':
      return formatTimestamp(BigInt(value));
    case 'timestamptz':
      return formatInstant(BigInt(value), findSessionZone(timeZone));
    case 'interval':
      return formatInterval(intervalOf(value));
    case 'bytea':
      return `\\x${value}`;
    default:
      return String(value);
  }
}
