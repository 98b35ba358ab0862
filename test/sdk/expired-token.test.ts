// A real token lasts too long for a test, so this server is a mock whose tokens expire on demand.
import { promisify } from 'node:util';
import { connect } from '@colonnade/client';
import {
  ColonnadeError,
  flight,
  Handlers,
  type IncomingCall,
  makeVerifier,
  query,
  scramServer,
} from '@colonnade/protocol';
import { Server, ServerCredentials } from '@grpc/grpc-js';
import { expect, onTestFinished, test } from 'vitest';

async function startMock() {
  const verifier = await makeVerifier('secret');
  const state = { logins: 0, oldestValid: 1, writes: 0 };
  const read = (payload: Uint8Array) => query.LoginStep.decode(payload).scram;
  const step = (scram = '', token = '') => ({
    protocolVersion: 0,
    payload: query.LoginStep.encode({ scram, token }).finish(),
  });
  const appMetadata = query.Outcome.encode({
    tag: 'INSERT 0 1',
    rowCount: 1,
    notices: [],
    alreadyLoaded: false,
  }).finish();
  const check = ({ metadata }: IncomingCall) => {
    const token = Number(String(metadata.get('authorization')).slice('Bearer '.length));
    if (token < state.oldestValid) throw new ColonnadeError('28000', 'the login has expired');
  };
  const handlers = new Handlers(() => {});
  const server = new Server();
  server.addService(flight.FlightServiceService, {
    handshake: handlers.duplex<flight.HandshakeRequest, flight.HandshakeResponse>(async function* (requests) {
      const challenge = scramServer(read((await requests.next()).value.payload)).challenge([verifier]);
      yield step(challenge.first);
      yield step(challenge.finish(read((await requests.next()).value.payload)), `${++state.logins}`);
    }),
    doGet: handlers.stream(async function* (_, call) {
      check(call);
      yield flight.FlightData.create({ appMetadata });
    }),
    doPut: handlers.duplex<flight.FlightData, flight.PutResult>(async function* (requests, call) {
      check(call);
      for await (const { dataBody } of requests) if (dataBody.length > 0) state.writes++;
      yield { appMetadata };
    }),
  });
  const port = await promisify(server.bindAsync).call(server, '127.0.0.1:0', ServerCredentials.createInsecure());
  const db = await connect(`colonnade://u:secret@127.0.0.1:${port}`);
  onTestFinished(() => db.close().then(() => server.forceShutdown()));
  return { db, state, expire: () => Object.assign(state, { oldestValid: state.logins + 1 }) };
}

test('an expired token is renewed, and an insert loses no row to it', async () => {
  const { db, state, expire } = await startMock();
  expire();
  await db.execute('INSERT INTO t VALUES (1)');
  expire();
  await db.insert('t', [{ a: 1 }]);
  expire();
  await db.insert('t', [{ a: 1 }].values());
  expect(state).toMatchObject({ logins: 4, writes: 2 });
});

test('a token is renewed only once for a call', async () => {
  const { db, state } = await startMock();
  state.oldestValid = Number.POSITIVE_INFINITY;
  await expect(db.execute('SELECT 1')).rejects.toMatchObject({ code: '28000' });
  expect(state.logins).toBe(2);
});
