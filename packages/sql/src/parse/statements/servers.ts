import { present } from '@colonnade/protocol';
import type {
  AlterForeignServerStmt,
  AlterUserMappingStmt,
  CreateExtensionStmt,
  CreateForeignServerStmt,
  CreateUserMappingStmt,
  DropUserMappingStmt,
  Node,
  RoleSpec,
} from 'libpg-query';
import type { ForeignStatement, MappedRole } from '../../statement/foreign.ts';
import type { OptionChange } from '../../statement/tables.ts';
import { bodiesOf, refuseClauses, wordOf } from '../tree.ts';
import { isCurrentRole, roleName } from './roles.ts';

export function optionChanges(nodes: readonly Node[] | undefined): OptionChange[] {
  return bodiesOf(nodes, 'DefElem').map(({ defname: name = '', defaction, arg }) => {
    if (defaction === 'DEFELEM_DROP') return { action: 'drop', name };
    return { action: defaction === 'DEFELEM_SET' ? 'set' : 'add', name, value: present(wordOf(present(arg))) };
  });
}

export function createExtension(tree: CreateExtensionStmt): ForeignStatement {
  const options = bodiesOf(tree.options, 'DefElem');
  refuseClauses({ 'an option of CREATE EXTENSION': options.some(({ defname }) => defname !== 'schema') });
  return { kind: 'createExtension', name: present(tree.extname), schema: options[0]?.arg && wordOf(options[0].arg) };
}

export function createServer(tree: CreateForeignServerStmt): ForeignStatement {
  refuseClauses({ "a server's TYPE or VERSION": tree.servertype ?? tree.version });
  return {
    kind: 'createServer',
    name: present(tree.servername),
    wrapper: present(tree.fdwname),
    options: optionChanges(tree.options),
    ifNotExists: tree.if_not_exists ?? false,
  };
}

export function alterServer(tree: AlterForeignServerStmt): ForeignStatement {
  refuseClauses({ "a server's VERSION": tree.has_version });
  return { kind: 'alterServer', name: present(tree.servername), options: optionChanges(tree.options) };
}

function mappedRole(role: RoleSpec): MappedRole {
  if (role.roletype === 'ROLESPEC_PUBLIC') return { kind: 'public' };
  return isCurrentRole(role) ? { kind: 'current' } : { kind: 'named', name: roleName(role) };
}

export const userMapping =
  (action: 'create' | 'alter' | 'drop') =>
  (tree: CreateUserMappingStmt & AlterUserMappingStmt & DropUserMappingStmt): ForeignStatement => ({
    kind: 'userMapping',
    action,
    role: mappedRole(present(tree.user)),
    server: present(tree.servername),
    options: optionChanges(tree.options),
    lenient: tree.if_not_exists ?? tree.missing_ok ?? false,
  });
