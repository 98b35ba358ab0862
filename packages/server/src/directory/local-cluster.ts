import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { JsonFile } from './json-file.ts';

const schema = z.object({
  nodes: z.int().min(1),
  spares: z.int().min(0),
  copies: z.int().min(1),
  port: z.int(),
  made: z.boolean(),
});
export const LOCAL_FILE = new JsonFile(1, schema);

/**
 * What `local up` was asked for. Each node has a folder of its name beside the file, unless
 * the cluster has been `made` and the node has gone since.
 */
export type LocalCluster = z.infer<typeof schema>;

export const LOCAL_COORDINATOR = 'coordinator';

const fileIn = (directory: string): string => join(directory, 'local.json');

export function readLocalCluster(directory: string): LocalCluster | undefined {
  return existsSync(fileIn(directory)) ? LOCAL_FILE.read(fileIn(directory)) : undefined;
}

export function writeLocalCluster(directory: string, cluster: LocalCluster): void {
  LOCAL_FILE.write(fileIn(directory), cluster);
}

export interface LocalNode {
  readonly name: string;
  readonly role: 'both' | 'coordinator';
  readonly spare: boolean;
  readonly port: number;
}

/** The leader first, and spares last. The coordinator has the first pair of ports. */
export function localNodes({ nodes, spares, port }: LocalCluster): LocalNode[] {
  const data = Array.from({ length: nodes + spares }, (_, index): LocalNode => {
    const spare = index >= nodes;
    return {
      name: spare ? `spare${index - nodes + 1}` : `data${index + 1}`,
      role: 'both',
      spare,
      port: port + 2 * (index + 1),
    };
  });
  return data.toSpliced(nodes, 0, { name: LOCAL_COORDINATOR, role: 'coordinator', spare: false, port });
}
