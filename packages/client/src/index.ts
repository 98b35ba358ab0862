export { type Address, ColonnadeError } from '@colonnade/protocol';
export type {
  Admin,
  CheckOptions,
  CheckReport,
  ClusterDescription,
  FailoverDescription,
  JobDescription,
  RotationDescription,
  WaitOptions,
} from './admin.ts';
export { type ArrowMessage, decodeBatch, decodeSchema } from './arrow/decode.ts';
export { encodeBatches } from './arrow/encode.ts';
export type { Rows } from './arrow/rows.ts';
export { type CubeConversation, CubePeer } from './cube-peer.ts';
export type * from './cubes.ts';
export { connect, type Database, type Session, type SessionOptions } from './database.ts';
export { ERROR_CODES, type ErrorName, isError } from './error-codes.ts';
export type { InsertOptions } from './insert.ts';
export type { ConnectOptions } from './options.ts';
export type { Queryable, QueryOptions } from './queryable.ts';
export type { Row } from './row-objects.ts';
export type { MdxOptions, Outcome, ResultMessage, StatementOptions } from './statement.ts';
export type { TransactionOptions } from './transaction.ts';
export { type ParsedUrl, parseUrl } from './url.ts';
export type { Value } from './values.ts';
