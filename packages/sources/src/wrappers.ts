import { ColonnadeError } from '@colonnade/protocol';
import { CLICKHOUSE_WRAPPER } from './clickhouse/wrapper.ts';
import { FILES_WRAPPER } from './files/wrapper.ts';
import { ICEBERG_WRAPPER } from './iceberg/wrapper.ts';
import { ODBC_WRAPPER } from './odbc/wrapper.ts';
import { LOGIN_NAMES, type MappingNames } from './options.ts';
import { POSTGRES_WRAPPER } from './postgres/wrapper.ts';
import type { Wrapper } from './source.ts';

export const WRAPPERS: ReadonlyMap<string, Wrapper> = new Map([
  ['postgres_fdw', POSTGRES_WRAPPER],
  ['clickhouse_fdw', CLICKHOUSE_WRAPPER],
  ['files_fdw', FILES_WRAPPER],
  ['iceberg_fdw', ICEBERG_WRAPPER],
  ['odbc_fdw', ODBC_WRAPPER],
]);

export function wrapperNamed(name: string): Wrapper {
  const wrapper = WRAPPERS.get(name);
  if (wrapper) return wrapper;
  throw new ColonnadeError('42704', `foreign-data wrapper "${name}" does not exist`, {
    hint: `The wrappers are ${[...WRAPPERS.keys()].join(', ')}.`,
  });
}

export function mappingNamesOf(wrapper: string): MappingNames {
  return wrapperNamed(wrapper).mappingNames ?? LOGIN_NAMES;
}
