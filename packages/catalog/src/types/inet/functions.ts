import type { TypeFunction } from '../description.ts';

const safe = (kernel: string): TypeFunction => ({ kernel, safe: true });

export const INET_FUNCTIONS: Readonly<Record<string, TypeFunction>> = {
  '<<(inet, inet): boolean': safe('pg_inet_within($1, $2, 1)'),
  '<<=(inet, inet): boolean': safe('pg_inet_within($1, $2, 0)'),
  '>>(inet, inet): boolean': safe('pg_inet_within($2, $1, 1)'),
  '>>=(inet, inet): boolean': safe('pg_inet_within($2, $1, 0)'),
  '&&(inet, inet): boolean': safe('pg_inet_overlaps($1, $2)'),
  '~(inet): inet': safe('pg_inet_not($1)'),
  '&(inet, inet): inet': { kernel: 'pg_inet_and($1, $2)' },
  '|(inet, inet): inet': { kernel: 'pg_inet_or($1, $2)' },
  '+(inet, bigint): inet': { kernel: 'pg_inet_add($1, $2)' },
  '+(bigint, inet): inet': { kernel: 'pg_inet_add($2, $1)' },
  '-(inet, bigint): inet': { kernel: 'pg_inet_subtract($1, $2)' },
  '-(inet, inet): bigint': { kernel: 'pg_inet_distance($1, $2)' },
  'abbrev(inet): text': safe("pg_codec_write($1, 'inet')"),
  'broadcast(inet): inet': safe('pg_inet_broadcast($1)'),
  'family(inet): integer': safe('pg_inet_family($1)'),
  'host(inet): text': safe('pg_inet_host($1)'),
  'hostmask(inet): inet': safe('pg_inet_hostmask($1)'),
  'inet_same_family(inet, inet): boolean': safe('(pg_inet_family($1) = pg_inet_family($2))'),
  'masklen(inet): integer': safe('pg_inet_prefix($1)'),
  'netmask(inet): inet': safe('pg_inet_netmask($1)'),
  'set_masklen(inet, integer): inet': { kernel: 'pg_inet_set_prefix($1, $2)' },
};
