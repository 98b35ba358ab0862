import type { Cluster } from './cluster.ts';

export const basic = (user: string, password: string) => ({
  authorization: `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`,
});

export const asAdmin = ({ url }: Pick<Cluster, 'url'>) => basic('admin', new URL(url).password);

/** Where the node that has this URL serves HTTP. */
export const httpOf = ({ url }: { url: string }) => `http://127.0.0.1:${Number(new URL(url).port) + 1}`;
