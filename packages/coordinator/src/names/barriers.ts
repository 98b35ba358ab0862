import { familyOf, hasServer, mappingFor, type Table, type View } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { Barrier } from '@colonnade/sql';
import type { NameContext } from '../session/contexts.ts';

/** A view is a barrier if it says so, or for a reader who could not have run its query. One under it is judged by itself. */
export function barrierOf(
  context: NameContext,
  view: Pick<View, 'owner' | 'uses' | 'securityInvoker' | 'securityBarrier'>,
): Pick<Barrier, 'confidential'> | undefined {
  const isOwners = !context.rights.admin && !view.securityInvoker;
  const confidential = isOwners && !view.uses.every(({ table }) => readsAlike(context, table, view.owner));
  return confidential || view.securityBarrier ? { confidential } : undefined;
}

/** A foreign table may show other rows to the owner's login at its server than to the reader's. */
function readsAlike({ state, rights, actor }: NameContext, id: number, owner: number): boolean {
  const hasOneLogin = (member: Table): boolean => {
    if (!hasServer(member)) return true;
    const server = present(state.servers.get(member.server));
    return mappingFor(server, actor.id)?.user === mappingFor(server, owner)?.user;
  };
  const table = present(state.tables.get(id));
  return rights.readsAll(table) && familyOf(state, table).every(hasOneLogin);
}
