import { type Privilege, privilegeRecord } from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { AlterDefaultPrivilegesStmt, GrantRoleStmt, GrantStmt, Node } from 'libpg-query';
import type { GrantClauses, GrantTarget, NamedPrivilege } from '../../statement/roles.ts';
import type { Statement } from '../../statement/statement.ts';
import { tableNameOf, tableNameOfParts } from '../names.ts';
import { distinctOptions } from '../options.ts';
import { bodiesOf, itemsOf, objectName, refuseClauses, stringsOf, wordOf } from '../tree.ts';
import { roleMeant, roleNames } from './roles.ts';

const KINDS: Readonly<Record<string, string>> = {
  FDW: 'FOREIGN DATA WRAPPER',
  LARGEOBJECT: 'LARGE OBJECT',
  'PARAMETER ACL': 'PARAMETER',
};

const kindOf = ({ objtype }: GrantStmt): string => KINDS[objectName(objtype)] ?? objectName(objtype);

export function grant(tree: GrantStmt): Statement {
  if (tree.objtype === 'OBJECT_SCHEMA') return grantOn({ kind: 'schemas', schemas: stringsOf(tree.objects) }, tree);
  if (tree.objtype === 'OBJECT_DATABASE')
    return grantOn({ kind: 'databases', databases: stringsOf(tree.objects) }, tree);
  if (tree.objtype === 'OBJECT_TYPE' || tree.objtype === 'OBJECT_DOMAIN') {
    const names = (tree.objects ?? []).map((name) => tableNameOfParts(stringsOf(itemsOf(name))));
    return grantOn({ kind: tree.objtype === 'OBJECT_TYPE' ? 'types' : 'domains', names }, tree);
  }
  const onSequences = tree.objtype === 'OBJECT_SEQUENCE';
  if (!onSequences && tree.objtype !== 'OBJECT_TABLE') throw unsupported(`a privilege ON ${kindOf(tree)}`);
  if (tree.targtype === 'ACL_TARGET_ALL_IN_SCHEMA')
    return grantOn({ kind: onSequences ? 'allSequences' : 'allTables', schemas: stringsOf(tree.objects) }, tree);
  const names = bodiesOf(tree.objects, 'RangeVar').map((table) => tableNameOf(table));
  return grantOn({ kind: onSequences ? 'sequences' : 'tables', names }, tree);
}

export function alterDefaultPrivileges(tree: AlterDefaultPrivilegesStmt): Statement {
  const action = present(tree.action);
  const onSequences = action.objtype === 'OBJECT_SEQUENCE';
  if (!onSequences && action.objtype !== 'OBJECT_TABLE') throw unsupported(`a default privilege ON ${kindOf(action)}S`);
  const options = distinctOptions(tree.options);
  const listed = (name: string): Node[] =>
    options.flatMap((option) => (option.defname === name ? itemsOf(option.arg) : []));
  const schemas = stringsOf(listed('schemas'));
  return grantOn(
    { kind: onSequences ? 'futureSequences' : 'futureTables', schemas, creators: roleNames(listed('roles')) },
    action,
  );
}

export function grantRole(tree: GrantRoleStmt): Statement {
  const options = bodiesOf(tree.opt, 'DefElem');
  const other = options.find(({ defname }) => defname !== 'admin');
  const roles = bodiesOf(tree.granted_roles, 'AccessPriv');
  refuseClauses({ [`${other?.defname?.toUpperCase()} OPTION`]: other });
  if (roles.some(({ cols }) => cols))
    throw new ColonnadeError('0LP01', 'column names cannot be included in GRANT/REVOKE ROLE');
  const option = options.some(({ arg }) => !tree.is_grant || wordOf(present(arg)) === 'true');
  return {
    kind: 'grantRole',
    roles: roles.map(({ priv_name }) => present(priv_name)),
    ...grantClauses({ ...tree, grant_option: option }),
    grantees: bodiesOf(tree.grantee_roles, 'RoleSpec').map(roleMeant),
  };
}

export function granteeNames(roles: readonly Node[] | undefined): string[] {
  return bodiesOf(roles, 'RoleSpec').map((role) => (role.roletype === 'ROLESPEC_PUBLIC' ? 'public' : roleMeant(role)));
}

export function grantClauses({ is_grant, grantees, grant_option, behavior, grantor }: GrantStmt): GrantClauses {
  return {
    revoke: !is_grant,
    grantees: granteeNames(grantees),
    option: grant_option ?? false,
    cascade: behavior === 'DROP_CASCADE',
    grantor: grantor && roleMeant(grantor),
  };
}

function grantOn(target: GrantTarget, tree: GrantStmt): Statement {
  const named = bodiesOf(tree.privileges, 'AccessPriv').map(
    ({ priv_name: name, cols }): NamedPrivilege => ({
      privilege: name === undefined ? 'all' : privilege(name),
      columns: cols && stringsOf(cols),
    }),
  );
  return { kind: 'grant', privileges: tree.privileges ? named : [{ privilege: 'all' }], target, ...grantClauses(tree) };
}

/** Whether the object can have it is known only once that has been found. */
function privilege(name: string): Privilege {
  const found = privilegeRecord.safeParse(name === 'temp' ? 'temporary' : name).data;
  if (found) return found;
  const shown = name.toUpperCase();
  if (name === 'maintain') throw unsupported(`privilege ${shown}`);
  if (name === 'execute') throw new ColonnadeError('0LP01', `invalid privilege type ${shown}`);
  throw new ColonnadeError('42601', `unrecognized privilege type "${name}"`);
}
