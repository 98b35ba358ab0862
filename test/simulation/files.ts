// Stands in for `node:fs/promises`, whose threads would finish in no certain order.
import * as fs from 'node:fs';

export * from 'node:fs/promises';
export const readdir = async (path: string) => fs.readdirSync(path).sort();
export const rm = async (path: string, options: fs.RmOptions) => fs.rmSync(path, options);
