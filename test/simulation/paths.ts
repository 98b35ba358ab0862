// Stands in for `node:fs`. A node's path goes into the log, so the random name of a run's folder would change every checksum.
import { basename } from 'node:path';

export * from 'node:fs';
export const realpathSync = (path: string) => basename(path);
