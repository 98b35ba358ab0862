import { BIGINT, MAX_DECIMAL_PRECISION, type ScalarType, type SqlType, TEXT, typeOfOid } from '@colonnade/catalog';

const HEADER = 4;
const FOR_CATALOG_TYPES: Readonly<Record<string, ScalarType>> = { name: TEXT, '"char"': TEXT, oid: BIGINT };

/** Our type for one of PostgreSQL's, from `atttypid` and `atttypmod`. Undefined if none holds its values. */
export function typeOfPostgres(oid: number, modifier: number): SqlType | undefined {
  const type = typeOfOid(oid);
  if (type?.kind !== 'array') return type && scalarType(type, modifier);
  const element = type.domain ? undefined : scalarType(type.element, modifier);
  return element && { kind: 'array', element };
}

function scalarType(type: ScalarType, modifier: number): ScalarType | undefined {
  if (type.domain) return FOR_CATALOG_TYPES[type.domain];
  if (modifier < 0) return type;
  switch (type.kind) {
    case 'numeric': {
      const [precision, scale] = [(modifier - HEADER) >> 16, (modifier - HEADER) & 0xffff];
      return precision <= MAX_DECIMAL_PRECISION && scale <= precision ? { kind: 'decimal', precision, scale } : type;
    }
    case 'varchar':
    case 'char':
      return { kind: type.kind, length: modifier - HEADER };
    case 'time':
    case 'timetz':
    case 'timestamp':
    case 'timestamptz':
      return { kind: type.kind, precision: modifier };
    default:
      return type;
  }
}
