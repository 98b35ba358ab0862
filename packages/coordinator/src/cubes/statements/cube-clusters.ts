import { type CubeCluster, type CubeHost, cubesIn, isApplicationOf, put } from '@colonnade/catalog';
import { parseUrl } from '@colonnade/client';
import { ColonnadeError, formatAddress } from '@colonnade/protocol';
import { dropDependentCube } from '../../definitions/dependent-cubes.ts';
import { missing, requireAdmin } from '../../names/lookup.ts';
import type { DefinitionContext, Using } from '../../session/contexts.ts';
import { checkDiscovery } from '../cluster/discovery.ts';
import { findCubeCluster, requireCubeCluster } from '../lookup.ts';
import { type CommandOf, notAnApplication } from './data-cubes.ts';

const OPTIONS = ['applications', 'token', 'discovery', 'members'];

export async function createCubeCluster(
  context: DefinitionContext & Using<'seal'>,
  { name, options }: CommandOf<'createCluster' | 'alterCluster'>,
): Promise<void> {
  requireAdmin(context, 'create a cube cluster');
  if (findCubeCluster(context, name)) throw new ColonnadeError('42710', `cube cluster "${name}" already exists`);
  const blank = {
    id: await context.newId(),
    database: context.database.name,
    name,
    applications: [],
    sealedToken: '',
    hosts: [],
  };
  const cluster = withOptions(context, blank, options);
  context.transaction.add([put('cubeClusters', cluster)]);
  const cubes = cubesIn(context.state, context.database.id).filter(({ kind }) => kind === 'data');
  if (!cubes.some((cube) => isApplicationOf(cluster, cube.name)))
    context.notices.push(...cubes.map((cube) => notAnApplication(cube.name)));
}

export function alterCubeCluster(
  context: DefinitionContext & Using<'seal'>,
  { name, options }: CommandOf<'createCluster' | 'alterCluster'>,
): void {
  requireAdmin(context, 'alter a cube cluster');
  const cluster = withOptions(context, requireCubeCluster(context, name), options);
  // What went wrong under the old options says nothing about the new.
  const links = [...context.state.cubeLinks.values()].filter(
    (link) => link.cluster === cluster.id && link.problem?.refused,
  );
  context.transaction.add([
    put('cubeClusters', cluster),
    ...links.map((link) => put('cubeLinks', { ...link, problem: undefined })),
  ]);
}

export function dropCubeCluster(
  context: DefinitionContext,
  { name, ifExists, cascade }: CommandOf<'dropCluster'>,
): void {
  requireAdmin(context, 'drop a cube cluster');
  const cluster = findCubeCluster(context, name);
  if (!cluster) return void missing(context, ifExists, '42704', `cube cluster "${name}"`);
  for (const cube of cubesIn(context.state, context.database.id))
    if (cube.kind === 'query' && cube.cluster === cluster.id)
      dropDependentCube(context, cube, `cube cluster "${name}"`, cascade);
  context.transaction.add([put('cubeClusters', { ...cluster, dropped: true })]);
}

function withOptions({ services }: Using<'seal'>, old: CubeCluster, options: ReadonlyMap<string, string>): CubeCluster {
  const unknown = [...options.keys()].find((option) => !OPTIONS.includes(option));
  if (unknown)
    throw new ColonnadeError('22023', `invalid option "${unknown}"`, {
      hint: `The options are ${OPTIONS.join(', ')}.`,
    });
  const read = <Value>(option: string, kept: Value, convert: (text: string) => Value): Value => {
    const text = options.get(option);
    return text === undefined ? kept : convert(text);
  };
  const cluster = {
    ...old,
    applications: read('applications', old.applications, itemsOf),
    sealedToken: read('token', old.sealedToken, (token) => token && services.seal(token)),
    sealedDiscovery: read('discovery', old.sealedDiscovery, (url) =>
      url ? services.seal(checkDiscovery(url)) : undefined,
    ),
    hosts: read('members', old.hosts, hostsOf),
    problem: undefined,
    restored: undefined,
  };
  if (cluster.applications.length > 0 && cluster.sealedToken) return cluster;
  throw new ColonnadeError('22023', 'a cube cluster needs the options applications and token');
}

function itemsOf(list: string): string[] {
  return list
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);
}

/** A URL may itself have commas, between the coordinators of one cluster. */
function hostsOf(list: string): CubeHost[] {
  return (list.trim() ? list.split(/,\s*(?=[\w:]+:\/\/)/) : []).map((url) => {
    const { hosts, database = 'main', user, schema } = parseUrl(url.trim());
    if (user === undefined && schema === undefined) return { addresses: hosts.map(formatAddress), database };
    throw new ColonnadeError('22023', 'each of the members is colonnade://host:port/database', {
      hint: 'The token is the whole login.',
    });
  });
}
