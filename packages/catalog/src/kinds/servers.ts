import { type Server, serverRecord } from '../servers.ts';
import { inDatabase, type ObjectKind } from './kind.ts';

export const servers: ObjectKind<Server> = {
  record: serverRecord,
  ...inDatabase('server'),
  owner: ({ owner }) => owner,
};
