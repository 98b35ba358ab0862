// The tables of `pg_catalog` about indexes and constraints.

import { BOOLEAN, INT2VECTOR, keyPartsOf, NAME, OID, ONE_CHAR, oidOf, SMALLINT, TEXT } from '@colonnade/catalog';
import { always, type SystemTable, systemTable } from '../../../statements/system-table.ts';
import { checkText } from '../../written-text.ts';
import { ACTIONS, deferralOf, isValid } from '../constraint-traits.ts';
import { domainChecksOf } from '../defined-types.ts';
import { indexDefinition } from '../definitions.ts';
import { expressionText } from '../index-definitions.ts';
import { type Constraint, indexParts, objectsOf } from '../objects.ts';
import { NO, NO_OID, SMALLINTS, YES } from './columns.ts';

const CONSTRAINT_TYPES = { primaryKey: 'p', unique: 'u', check: 'c', reference: 'f' };

const idsOf = ({ columns }: { readonly columns: readonly { readonly id: number }[] }): number[] =>
  columns.map(({ id }) => id);

function columnsOf(constraint: Constraint): number[] {
  if (constraint.kind === 'check') return idsOf(constraint.check);
  return constraint.kind === 'reference' ? idsOf(constraint.key) : [...constraint.key.index.columns];
}

type Referred = Record<
  | 'conindid'
  | `conf${'relid' | 'key' | 'updtype' | 'deltype' | 'matchtype' | 'delsetcols'}`
  | 'condeferrable'
  | 'condeferred'
  | 'convalidated',
  number | number[] | string | boolean | undefined
>;

function referredTo(constraint?: Constraint): Referred {
  const to = constraint?.kind === 'reference' ? constraint.to : undefined;
  const reference = constraint?.kind === 'reference' ? constraint.reference : undefined;
  const key = constraint?.kind === 'primaryKey' || constraint?.kind === 'unique' ? constraint.key : to?.index;
  return {
    conindid: key?.oid ?? 0,
    confrelid: to?.table.oid ?? 0,
    confkey: to && idsOf(to),
    confupdtype: reference ? ACTIONS[reference.onUpdate ?? 'none'].letter : ' ',
    confdeltype: reference ? ACTIONS[reference.onDelete ?? 'none'].letter : ' ',
    confmatchtype: reference ? (reference.matchFull ? 'f' : 's') : ' ',
    confdelsetcols: reference?.setColumns && [...reference.setColumns],
    condeferrable: deferralOf(constraint) !== undefined,
    condeferred: deferralOf(constraint) === 'deferred',
    convalidated: isValid(constraint),
  };
}

export const CONSTRAINT_TABLES: readonly SystemTable[] = [
  systemTable(
    'pg_index',
    {
      indexrelid: OID,
      indrelid: OID,
      indnatts: SMALLINT,
      indnkeyatts: SMALLINT,
      indisunique: BOOLEAN,
      indnullsnotdistinct: BOOLEAN,
      indisprimary: BOOLEAN,
      indisexclusion: NO,
      indimmediate: BOOLEAN,
      indisclustered: BOOLEAN,
      indisvalid: BOOLEAN,
      indisready: YES,
      indislive: YES,
      indisreplident: BOOLEAN,
      indkey: INT2VECTOR,
      indoption: INT2VECTOR,
      indexprs: TEXT,
      indpred: TEXT,
    },
    (context) =>
      objectsOf(context).indexes.map(({ oid, on, index, columns }) => {
        const parts = keyPartsOf(index);
        const expressions = parts.flatMap(({ expression }) =>
          expression ? expressionText(context, expression, on) : [],
        );
        return {
          indexrelid: oid,
          indrelid: on.oid,
          indnatts: columns.length,
          indnkeyatts: parts.length,
          indisunique: index.kind !== 'index',
          indnullsnotdistinct: !!index.nullsNotDistinct,
          indisprimary: index.kind === 'primaryKey',
          indimmediate: !index.deferral,
          indisclustered: !!index.clustered,
          indisvalid: !index.invalid,
          indisreplident: !!index.replicaIdentity,
          indkey: indexParts(index).map(({ column }) => column ?? 0),
          indoption: parts.map(({ descending, nullsFirst }) => Number(!!descending) + 2 * Number(!!nullsFirst)),
          indexprs: expressions.join(', ') || undefined,
          indpred: index.where && expressionText(context, index.where, on),
        };
      }),
  ),
  systemTable(
    'pg_constraint',
    {
      oid: OID,
      conname: NAME,
      connamespace: OID,
      contype: ONE_CHAR,
      condeferrable: BOOLEAN,
      condeferred: BOOLEAN,
      convalidated: BOOLEAN,
      conrelid: OID,
      contypid: OID,
      conindid: OID,
      conparentid: NO_OID,
      confrelid: OID,
      confupdtype: ONE_CHAR,
      confdeltype: ONE_CHAR,
      confmatchtype: ONE_CHAR,
      conislocal: BOOLEAN,
      conkey: SMALLINTS,
      confkey: SMALLINTS,
      confdelsetcols: SMALLINTS,
      conbin: TEXT,
    },
    (context) => [
      ...objectsOf(context).constraints.map((constraint) => ({
        contypid: 0,
        oid: constraint.oid,
        conname: constraint.name,
        connamespace: constraint.on.namespace.oid,
        contype: CONSTRAINT_TYPES[constraint.kind],
        conrelid: constraint.on.oid,
        ...referredTo(constraint),
        conislocal: constraint.kind !== 'check' || !constraint.check.inherited,
        conkey: columnsOf(constraint),
        conbin: constraint.kind === 'check' ? checkText(context, constraint.check, constraint.on) : undefined,
      })),
      ...domainChecksOf(context).map(({ oid, of, name, sql }) => ({
        oid,
        conname: name,
        connamespace: oidOf(of.schema),
        contype: CONSTRAINT_TYPES.check,
        conrelid: 0,
        contypid: oidOf(of.id),
        ...referredTo(),
        conislocal: true,
        conkey: undefined,
        conbin: sql,
      })),
    ],
  ),
  systemTable(
    'pg_indexes',
    { schemaname: NAME, tablename: NAME, indexname: NAME, tablespace: always(NAME, null), indexdef: TEXT },
    (context) =>
      objectsOf(context).indexes.map((index) => ({
        schemaname: index.namespace.name,
        tablename: index.on.name,
        indexname: index.name,
        indexdef: indexDefinition(context, index),
      })),
  ),
];
