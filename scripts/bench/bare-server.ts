// Serves the bare call in a process of its own, for as long as its parent lives.
import { SERVER_OPTIONS } from '@colonnade/protocol';
import { type handleUnaryCall, Server, ServerCredentials } from '@grpc/grpc-js';
import { ECHO } from './bare-call.ts';

const echo: handleUnaryCall<Buffer, Buffer> = (call, reply) => reply(null, call.request);
const server = new Server(SERVER_OPTIONS);
server.addService({ echo: ECHO }, { echo });
server.bindAsync('127.0.0.1:0', ServerCredentials.createInsecure(), (error, port) => {
  if (error) throw error;
  process.send?.(port);
});
process.on('disconnect', () => process.exit());
