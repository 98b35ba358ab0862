// The kinds of column that recur in PostgreSQL's catalogs.
import { BOOLEAN, OID, type SqlType, TEXT } from '@colonnade/catalog';
import { always } from '../../../statements/system-table.ts';

export const TEXTS: SqlType = { kind: 'array', element: TEXT };
export const SMALLINTS: SqlType = { kind: 'array', element: { kind: 'smallint' } };
export const OIDS: SqlType = { kind: 'array', element: OID };

export const YES = always(BOOLEAN, true);
export const NO = always(BOOLEAN, false);
export const NO_OID = always(OID, 0);
export const NO_TEXT = always(TEXT, null);
export const NO_TEXTS = always(TEXTS, null);
