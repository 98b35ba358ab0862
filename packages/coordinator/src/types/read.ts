import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import {
  type Body,
  bodiesOf,
  bodyOf,
  ExpressionTexts,
  itemsOf,
  type Readers,
  refuseClauses,
  type Statement,
  stringsOf,
  type TableName,
  tableNameOfParts,
  writtenType,
} from '@colonnade/sql';
import { type Relabelling, relabellingReaders } from '../statements/relabelling.ts';
import type { DomainChange } from './statements.ts';

type Nodes = Parameters<typeof stringsOf>[0];

const nameOf = (parts: Nodes): TableName => tableNameOfParts(stringsOf(parts));

export const ENUM_READERS: Readers = {
  CreateEnumStmt: (tree) => ({ kind: 'createEnum', name: nameOf(tree.typeName), labels: stringsOf(tree.vals) }),
  AlterEnumStmt({ typeName, oldVal, newVal = '', newValNeighbor, newValIsAfter = false, skipIfNewValExists = false }) {
    const added = { label: newVal, neighbour: newValNeighbor, after: newValIsAfter, ifNotExists: skipIfNewValExists };
    const change =
      oldVal === undefined
        ? ({ kind: 'addValue', ...added } as const)
        : ({ kind: 'renameValue', label: oldVal, to: newVal } as const);
    return { kind: 'alterEnum', name: nameOf(typeName), change };
  },
};

export const DOMAIN_READERS: Readers = {
  CreateDomainStmt(tree, text) {
    const base = writtenType(present(tree.typeName), text, tree.collClause);
    const texts = new ExpressionTexts(text);
    const constraints = bodiesOf(tree.constraints, 'Constraint');
    const following = [tree.collClause?.location, ...constraints.map(({ location }) => location)];
    const changes = constraints.map((constraint) => changeFor(constraint, texts, following));
    if (changes.filter(({ kind }) => kind === 'setDefault').length > 1)
      throw new ColonnadeError('42601', 'multiple default expressions');
    if (new Set(changes.flatMap((change) => (change.kind === 'setNotNull' ? change.notNull : []))).size > 1)
      throw new ColonnadeError('42601', 'conflicting NULL/NOT NULL constraints');
    return { kind: 'createDomain', name: nameOf(tree.domainname), base, changes };
  },
  AlterDomainStmt: (tree, text) => ({
    kind: 'alterDomain',
    name: nameOf(tree.typeName),
    change: domainChange(tree, new ExpressionTexts(text)),
  }),
  RenameStmt({ renameType, object, subname, newname }) {
    if (renameType !== 'OBJECT_DOMCONSTRAINT') return undefined;
    return {
      kind: 'alterDomain',
      name: nameOf(itemsOf(object)),
      change: { kind: 'renameCheck', name: present(subname), to: present(newname) },
    };
  },
};

function domainChange(
  { subtype, def, name, missing_ok = false }: Body<'AlterDomainStmt'>,
  texts: ExpressionTexts,
): DomainChange {
  if (subtype === 'T') return { kind: 'setDefault', sql: def && texts.of(def) };
  if (subtype === 'N' || subtype === 'O') return { kind: 'setNotNull', notNull: subtype === 'O' };
  if (subtype === 'C') return changeFor(bodyOf(def, 'Constraint'), texts, []);
  if (subtype === 'X') return { kind: 'dropCheck', name: present(name), ifExists: missing_ok };
  throw unsupported('ALTER DOMAIN … VALIDATE CONSTRAINT');
}

function changeFor(
  constraint: Body<'Constraint'>,
  texts: ExpressionTexts,
  following: readonly (number | undefined)[],
): DomainChange {
  const { contype, conname, raw_expr } = constraint;
  refuseClauses({ 'NOT VALID': constraint.skip_validation });
  if (constraint.is_no_inherit)
    throw new ColonnadeError('42P17', 'constraints for domains cannot be marked NO INHERIT');
  if (contype === 'CONSTR_NULL' || contype === 'CONSTR_NOTNULL')
    return { kind: 'setNotNull', notNull: contype === 'CONSTR_NOTNULL' };
  if (contype === 'CONSTR_DEFAULT') return { kind: 'setDefault', sql: texts.of(present(raw_expr), following) };
  if (contype === 'CONSTR_CHECK') return { kind: 'addCheck', name: conname, sql: texts.of(present(raw_expr)) };
  throw new ColonnadeError('42601', 'a domain can have only NOT NULL, CHECK and DEFAULT');
}

const isType = (object: string | undefined): boolean => object === 'OBJECT_TYPE' || object === 'OBJECT_DOMAIN';

function altered(
  type: string | undefined,
  object: Body<'RenameStmt'>['object'],
  change: () => Relabelling,
): Statement | undefined {
  if (!isType(type)) return undefined;
  return { kind: 'alterType', name: nameOf(itemsOf(object)), domain: type === 'OBJECT_DOMAIN', change: change() };
}

export const TYPE_READERS: Readers = {
  ...relabellingReaders(altered),
  DropStmt({ removeType, objects, missing_ok = false, behavior }) {
    if (!isType(removeType)) return undefined;
    const written = bodiesOf(objects, 'TypeName');
    refuseClauses({ 'dropping an array type': written.some(({ arrayBounds }) => arrayBounds) });
    const options = { ifExists: missing_ok, cascade: behavior === 'DROP_CASCADE' };
    return {
      kind: 'dropType',
      names: written.map(({ names }) => nameOf(names)),
      domain: removeType === 'OBJECT_DOMAIN',
      ...options,
    };
  },
};
