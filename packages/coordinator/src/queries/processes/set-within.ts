// `set_config` in a place where `set-config.ts` cannot take it out of the query, such as a WITH.
import type { Value } from '@colonnade/catalog';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import type { StatementContext } from '../../session/contexts.ts';
import { hasReadSetting, setConfig } from '../../settings/settings.ts';

/** The query has been bound with these. */
const BOUND_WITH = ['timezone', 'search_path', 'role', 'session_authorization'];

export function setWithin(context: StatementContext, [written, value = null, local]: readonly Value[]): string {
  if (written === null) throw new ColonnadeError('22004', 'SET requires parameter name');
  const [name, isLocal] = [String(written).toLowerCase(), String(local).startsWith('t')];
  const hint = 'Make the call an item of the outermost select list.';
  if (BOUND_WITH.includes(name) || hasReadSetting(context, name))
    throw unsupported(`set_config of "${name}" within a query that depends on it`, { hint });
  if (!isLocal && !context.session?.block)
    throw unsupported('set_config for the session within a query outside a transaction', { hint });
  return setConfig(context, name, value === null ? null : String(value), isLocal);
}
