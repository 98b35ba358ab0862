import { connect } from '@colonnade/client';
import { admin, flight, node, Peer, query, queryCommand } from '@colonnade/protocol';
import { ChannelCredentials } from '@grpc/grpc-js';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Cluster, startCluster } from '../support/cluster.ts';
import { failure } from '../support/sql.ts';

let cluster: Cluster;
beforeAll(async () => {
  cluster = await startCluster({ nodes: 2 });
});
afterAll(() => cluster?.stop());

/** Calls a method with an empty message, and gives the SQLSTATE that it fails with. */
async function codeOf(peer: Peer, method) {
  const request = method.requestDeserialize(Buffer.alloc(0));
  if (method === flight.FlightServiceService.doGet)
    request.ticket = queryCommand.pack(query.Query.create({ sql: 'SELECT 1' }));
  const replies = method.requestStream
    ? peer.duplex(method, [request])
    : method.responseStream && peer.stream(method, request);
  return (replies ? replies.next() : peer.unary(method, request)).then(
    () => 'it was served',
    (error) => error.code,
  );
}

test.each([{}, { authorization: 'Bearer e30.AAAA' }, { authorization: 'Node AAAA' }])(
  'no call is served with the headers %o',
  async (headers) => {
    const [leader, follower] = cluster.nodes.map(
      ({ url }) => new Peer('a node', new URL(url).host, ChannelCredentials.createInsecure(), headers),
    );
    const { handshake: _, ...flightCalls } = flight.FlightServiceService;
    const { join, ...leaderCalls } = node.LeaderService;
    const codes = async (peer, ...services) =>
      new Set(await Promise.all(services.flatMap(Object.values).map((method) => codeOf(peer, method))));
    expect(
      await codes(leader, flightCalls, query.SessionsService, query.TablesService, admin.AdminService, { join }),
    ).toEqual(new Set(['28000']));
    expect(await codes(leader, node.WorkerService, node.CoordinatorService, leaderCalls)).toEqual(new Set(['08004']));
    expect(await codes(follower, node.FollowerService)).toEqual(new Set(['08004']));
    for (const peer of [leader, follower]) peer!.close();
  },
);

test('a new password, or dropping the user, ends its logins at once', async () => {
  const db = await connect(cluster.url);
  await db.execute("CREATE USER ann PASSWORD 'first'");
  const ann = await connect({ url: cluster.nodes[1]!.url, user: 'ann', password: 'first' });
  await db.execute("ALTER USER ann PASSWORD 'second'");
  expect(await failure(ann, 'SELECT 1')).toMatch(/^28P01/);
  const again = await connect({ url: cluster.url, user: 'ann', password: 'second' });
  await db.execute('DROP USER ann');
  expect(await failure(again, 'SELECT 1')).toMatch(/^28P01/);
  await Promise.all([db, ann, again].map((connection) => connection.close()));
});

test("a directory's password is the first admin's only", async () => {
  const db = await connect(cluster.url);
  await db.execute("CREATE USER bob PASSWORD 'pw'");
  await db.execute('CREATE ROLE readers');
  for (const user of ['bob', 'readers', 'nobody'])
    await expect(connect({ url: cluster.url, user })).rejects.toMatchObject({ code: '28P01' });
  await db.close();
});
