import { PUBLIC_ROLE, put, type Role, type Server, type UserMapping } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { changeOptions, mappingNamesOf, mappingOptions, secretsIn, secretText } from '@colonnade/sources';
import type { MappedRole, OptionChange } from '@colonnade/sql';
import { missing, requireAdmin, requireRole } from '../../names/lookup.ts';
import type { DefinitionContext, NameContext, Using } from '../../session/contexts.ts';
import type { Result, StatementOf } from '../../statements/result.ts';
import { duplicate, lookUpServer, requireServer } from './servers.ts';

export function userMapping(
  context: DefinitionContext & Using<'seal' | 'sources'>,
  statement: StatementOf<'userMapping'>,
): Result {
  const { action, lenient } = statement;
  requireAdmin(context, `${action} a user mapping`);
  const result = { tag: `${action.toUpperCase()} USER MAPPING` };
  if (action === 'drop' && !lookUpServer(context, statement.server)) {
    missing(context, lenient, '42704', `server "${statement.server}"`);
    return result;
  }
  const server = requireServer(context, statement.server);
  const role = roleOf(context, statement.role);
  const old = server.mappings.find((mapping) => mapping.role === role.id);
  const label = `user mapping for "${role.name}" on server "${server.name}"`;
  if (old && action === 'create') duplicate(context, lenient, label);
  else if (!old && action !== 'create') missing(context, lenient, '42704', label);
  else {
    const others = server.mappings.filter((mapping) => mapping !== old);
    const own = action === 'drop' ? [] : [changed(context, server, old ?? { role: role.id }, statement.options)];
    context.transaction.add([put('servers', { ...server, mappings: [...others, ...own] })]);
  }
  return result;
}

export function checkNotMapped(context: NameContext, role: Role): void {
  const server = [...context.state.servers.values()].find(({ mappings }) =>
    mappings.some((mapping) => mapping.role === role.id),
  );
  if (!server) return;
  throw new ColonnadeError(
    '2BP01',
    `role "${role.name}" cannot be dropped because it has a user mapping on server "${server.name}"`,
  );
}

function roleOf(context: NameContext, role: MappedRole): Pick<Role, 'id' | 'name'> {
  if (role.kind === 'named') return requireRole(context, role.name);
  return role.kind === 'current' ? context.actor : { id: PUBLIC_ROLE, name: 'public' };
}

function changed(
  { services }: Using<'seal' | 'sources'>,
  server: Server,
  old: UserMapping,
  changes: readonly OptionChange[],
): UserMapping {
  const names = mappingNamesOf(server.wrapper);
  // A lone password is not unsealed, so that one that no longer can be may still be replaced.
  const keeps = !names.secrets && changes.every(({ name }) => name !== names.password);
  const secrets = names.secrets
    ? services.sources.secretsOf(server.wrapper, old)
    : secretsIn(old.sealedPassword, names);
  const options = { ...(old.user !== undefined && { [names.user]: old.user }), ...secrets };
  const own = changeOptions(options, changes, mappingOptions(names));
  const secret = secretText(own, names);
  const sealedPassword = keeps || secret === undefined ? secret : services.seal(secret);
  return { role: old.role, user: own[names.user], sealedPassword };
}
