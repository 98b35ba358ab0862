import type { MethodDefinition } from '@grpc/grpc-js';

const same = (bytes: Buffer): Buffer => bytes;

/** The least that gRPC can do: a unary call whose bytes come straight back. */
export const ECHO: MethodDefinition<Buffer, Buffer> = {
  path: '/bench.Bare/Echo',
  requestStream: false,
  responseStream: false,
  requestSerialize: same,
  requestDeserialize: same,
  responseSerialize: same,
  responseDeserialize: same,
};
