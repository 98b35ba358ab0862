import { type Privilege, SCHEMA_PRIVILEGES, TABLE_PRIVILEGES } from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { AlterDefaultPrivilegesStmt, GrantRoleStmt, GrantStmt, Node } from 'libpg-query';
import type { GrantTarget } from '../../statement/roles.ts';
import type { Statement } from '../../statement/statement.ts';
import { firstRepeated, tableNameOf } from '../names.ts';
import { bodiesOf, itemsOf, objectName, refuseClauses, stringsOf } from '../tree.ts';
import { redundantOptions, roleName, roleNames } from './roles.ts';

const KINDS: Readonly<Record<string, string>> = {
  FDW: 'FOREIGN DATA WRAPPER',
  LARGEOBJECT: 'LARGE OBJECT',
  'PARAMETER ACL': 'PARAMETER',
};

const kindOf = ({ objtype }: GrantStmt): string => KINDS[objectName(objtype)] ?? objectName(objtype);

export function grant(tree: GrantStmt): Statement {
  if (tree.objtype === 'OBJECT_SCHEMA') return grantOn({ kind: 'schemas', schemas: stringsOf(tree.objects) }, tree);
  if (tree.objtype !== 'OBJECT_TABLE') throw unsupported(`a privilege ON ${kindOf(tree)}`);
  if (tree.targtype === 'ACL_TARGET_ALL_IN_SCHEMA') {
    return grantOn({ kind: 'allTables', schemas: stringsOf(tree.objects) }, tree);
  }
  const names = bodiesOf(tree.objects, 'RangeVar').map((table) => tableNameOf(table));
  return grantOn({ kind: 'tables', names }, tree);
}

export function alterDefaultPrivileges(tree: AlterDefaultPrivilegesStmt): Statement {
  const action = present(tree.action);
  if (action.objtype !== 'OBJECT_TABLE') throw unsupported(`a default privilege ON ${kindOf(action)}S`);
  const options = bodiesOf(tree.options, 'DefElem');
  if (firstRepeated(options.map((option) => option.defname ?? ''))) throw redundantOptions();
  const listed = (name: string): Node[] =>
    options.flatMap((option) => (option.defname === name ? itemsOf(option.arg) : []));
  const schemas = stringsOf(listed('schemas'));
  return grantOn({ kind: 'futureTables', schemas, creators: roleNames(listed('roles')) }, action);
}

export function grantRole(tree: GrantRoleStmt): Statement {
  refuseClauses({
    [`${bodiesOf(tree.opt, 'DefElem')[0]?.defname?.toUpperCase()} OPTION`]: tree.opt,
    'GRANTED BY': tree.grantor,
  });
  const roles = grantedNames(tree.granted_roles);
  return { kind: 'grantRole', revoke: !tree.is_grant, roles, grantees: roleNames(tree.grantee_roles) };
}

function grantOn(target: GrantTarget, tree: GrantStmt): Statement {
  refuseClauses({ 'GRANT OPTION': tree.grant_option, 'GRANTED BY': tree.grantor });
  const privileges = tree.privileges ? grantedNames(tree.privileges).map((name) => privilege(name, target)) : 'all';
  const grantees = bodiesOf(tree.grantees, 'RoleSpec').map((role) =>
    role.roletype === 'ROLESPEC_PUBLIC' ? 'public' : roleName(role),
  );
  return { kind: 'grant', revoke: !tree.is_grant, privileges, target, grantees };
}

function grantedNames(nodes: readonly Node[] | undefined): string[] {
  return bodiesOf(nodes, 'AccessPriv').map((granted) => {
    refuseClauses({ 'a privilege on columns': granted.cols });
    return present(granted.priv_name);
  });
}

function privilege(name: string, target: GrantTarget): Privilege {
  const onSchemas = target.kind === 'schemas';
  const found = (onSchemas ? SCHEMA_PRIVILEGES : TABLE_PRIVILEGES).find((known) => known === name);
  if (found) return found;
  const shown = name.toUpperCase();
  if (!onSchemas && name === 'maintain') throw unsupported(`privilege ${shown}`);
  throw new ColonnadeError('0LP01', `invalid privilege type ${shown} for ${onSchemas ? 'schema' : 'table'}`);
}
