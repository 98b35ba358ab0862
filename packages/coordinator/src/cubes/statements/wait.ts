import { type Catalog, type Cube, membersOfCube } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { ReadContext, Using } from '../../session/contexts.ts';
import { linksOf } from '../cluster/links.ts';
import { requireCube, requireReadable } from '../lookup.ts';
import type { CommandOf } from './data-cubes.ts';

/** Returns once a query cube has this many data cubes, or as a data cube has joined this many query cubes. */
export async function waitForCube(
  context: ReadContext & Using<'cubePeers' | 'transactions'>,
  { name, members }: CommandOf<'wait'>,
): Promise<void> {
  const { services, signal } = context;
  const cube = requireCube(context, name);
  requireReadable(context, cube);
  if (context.transaction.actions.length > 0) {
    throw new ColonnadeError('25001', 'WAIT FOR CUBE cannot run in a transaction that has made changes', {
      hint: 'Other servers see a cube, and its cluster, only once they are committed.',
    });
  }
  for (;;) {
    signal.throwIfAborted();
    const changed = services.cubePeers.nextChange();
    const head = await services.transactions.log.head(signal);
    if (!head.cubes.has(cube.id)) throw new ColonnadeError('42704', `cube "${cube.name}" has been dropped`);
    if (joined(head, cube) >= members) return;
    const refusal = linksOf(head, cube.id).find(({ problem }) => problem?.refused)?.problem;
    if (refusal) throw new ColonnadeError('08004', `cube "${cube.name}" cannot join: ${refusal.message}`);
    await changed;
  }
}

function joined(catalog: Catalog, cube: Cube): number {
  if (cube.kind === 'query') return membersOfCube(catalog, cube.id).length;
  return linksOf(catalog, cube.id).flatMap(({ queryCubes }) => queryCubes).length;
}
