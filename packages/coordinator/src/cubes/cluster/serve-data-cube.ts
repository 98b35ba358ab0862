// What a data cube does for a query cube.

import {
  type ClusterState,
  type CubeCluster,
  type CubeDescription,
  closureOf,
  type DataCube,
  dataOf,
  FIRST_ADMIN,
  hasSegments,
  unitesMembers,
} from '@colonnade/catalog';
import { distributingHierarchies, findHoldings, planPartials, readQuestion } from '@colonnade/cube';
import { ColonnadeError, cubes, present, query } from '@colonnade/protocol';
import { Call } from '../../calls/call.ts';
import type { CallServices } from '../../calls/open-statement.ts';
import { forClient, planFor } from '../../queries/run-query.ts';
import { loginAs } from '../../session/caller.ts';
import type { ReadContext } from '../../session/contexts.ts';
import { Session } from '../../session/session.ts';
import { factsOf, keyChecker, openDataCube } from '../data-cube.ts';
import { cubeId, requireReadable, tablesOf } from '../lookup.ts';
import { dataCubesIn } from './links.ts';

const reply = cubes.ReadCubeReply.create;

export async function* readDataCube(
  services: CallServices,
  cluster: CubeCluster,
  requests: AsyncGenerator<cubes.ReadCubeRequest>,
  signal: AbortSignal,
): AsyncGenerator<cubes.ReadCubeReply> {
  const open: cubes.OpenCube | undefined = (await requests.next()).value?.open;
  if (!open?.dataCube.startsWith(`${services.cluster}:`))
    throw new ColonnadeError('08004', 'another cluster has taken its address');
  const head = await services.transactions.log.head(signal);
  const found = dataCubesIn(head, cluster).find(({ id }) => cubeId(services.cluster, id) === open.dataCube);
  if (!found) return yield reply({ opened: { left: true } });
  // It reads as the owner of the facts, and as another cluster, for which a locked database is closed.
  const session = new Session([open.dataCube], 0);
  session.settings = { role: present(tablesOf({ state: head }, found)[0]).owner };
  const login = loginAs(present(head.roles.get(FIRST_ADMIN)));
  const call = new Call(
    services,
    { login, database: cluster.database, session, signal },
    query.Query.create(),
    `cube "${found.name}", for a query cube`,
  );
  try {
    const context = await call.context();
    const cube = dataCubesIn(context.state, cluster).find(({ id }) => id === found.id);
    if (!cube) return yield reply({ opened: { left: true } });
    requireReadable(context, cube);
    const version = versionOf(context.state, cube);
    const known = version !== undefined && version === open.knownVersion;
    yield reply({
      opened: { version, description: known ? undefined : JSON.stringify(await describe(context, cube, open)) },
    });
    yield* answers(context, cube, requests);
  } finally {
    call.close();
    session.close();
  }
}

/** Only stored tables tell when their rows change, and not which of them a policy shows. */
function versionOf(state: ClusterState, cube: DataCube): string | undefined {
  const tables = tablesOf({ state }, cube).flatMap((table) => closureOf(state, table));
  if (!tables.every((table) => !table.rowSecurity && (hasSegments(table) || unitesMembers(table)))) return undefined;
  return `${state.catalogVersion}:${tables.reduce((latest, { id }) => Math.max(latest, dataOf(state, id).writtenAt), 0)}`;
}

async function describe(
  context: ReadContext,
  cube: DataCube,
  { distributingLevels }: cubes.OpenCube,
): Promise<CubeDescription> {
  const { model, ask } = openDataCube(context, cube, undefined);
  const hierarchies = distributingHierarchies(model, distributingLevels);
  return { model, holdings: hierarchies && (await findHoldings(hierarchies, ask)) };
}

async function* answers(
  context: ReadContext,
  cube: DataCube,
  requests: AsyncIterable<cubes.ReadCubeRequest>,
): AsyncGenerator<cubes.ReadCubeReply> {
  const checkKeys = keyChecker(context, cube);
  for await (const { question = '' } of requests) {
    const facts = factsOf(context, cube);
    const partials = planPartials(readQuestion(question), facts, context.newColumn);
    await checkKeys(facts.dimensions);
    const presented = forClient(context, { ...partials, names: partials.columns.map((_, at) => `c${at}`) });
    yield reply({ header: presented.schema });
    for await (const { header, body } of planFor(context, presented).rows()) yield reply({ header, body });
    yield reply();
  }
}
