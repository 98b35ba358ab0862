// Stands before an S3 server, counts what passes, and misbehaves when it is told to.
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';

export interface Seen {
  method: string;
  path: string;
  isListing: boolean;
  range: string | undefined;
}

/** `stall` and `cut` send half of the reply first. `page` gives a listing two keys at a time. */
export type Fault = 'throttle' | 'refuse' | 'hang' | 'stall' | 'cut' | 'page';

const failure = (code: string) => `<?xml version="1.0"?><Error><Code>${code}</Code><Message>${code}</Message></Error>`;

export async function startS3Proxy(target: string) {
  const proxy = {
    endpoint: '',
    requests: [] as Seen[],
    bytes: 0,
    fault: (_: Seen): Fault | undefined | Promise<Fault | undefined> => undefined,
    reset() {
      Object.assign(proxy, { requests: [], bytes: 0, fault: () => undefined });
    },
    async stop() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
  const server = createServer(async (incoming, reply) => {
    const { method = '', headers } = incoming;
    const url = new URL(incoming.url!, target);
    const seen = {
      method,
      path: decodeURIComponent(url.pathname),
      isListing: url.searchParams.has('list-type'),
      range: headers.range,
    };
    proxy.requests.push(seen);
    const fault = await proxy.fault(seen);
    if (fault === 'hang') return;
    if (fault === 'throttle') return void reply.writeHead(503).end(failure('SlowDown'));
    if (fault === 'refuse') return void reply.writeHead(403).end(failure('AccessDenied'));
    const forwarded = request(url, { method, headers }, async (answer) => {
      const whole = await buffer(answer).catch(() => Buffer.alloc(0));
      const body = fault === 'page' ? pageOf(whole.toString(), url) : whole;
      const { 'transfer-encoding': _, ...passed } = answer.headers;
      reply.writeHead(answer.statusCode!, method === 'HEAD' ? passed : { ...passed, 'content-length': body.length });
      proxy.bytes += body.length;
      if (fault !== 'cut' && fault !== 'stall') return void reply.end(body);
      reply.write(body.subarray(0, body.length >> 1), () => fault === 'cut' && reply.destroy());
    });
    incoming.pipe(forwarded.on('error', () => reply.destroy()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  proxy.endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return proxy;
}

/** The request is signed, so it is the reply that is shortened. SeaweedFS takes the last key as the token. */
function pageOf(listing: string, url: URL) {
  const entries = listing.match(/<Contents>.*?<\/Contents>/gs) ?? [];
  if (entries.length <= 2 || url.searchParams.has('delimiter')) return Buffer.from(listing);
  const last = /<Key>(.*?)<\/Key>/.exec(entries[1]!)![1];
  const more = `<IsTruncated>true</IsTruncated><NextContinuationToken>${last}</NextContinuationToken>`;
  return Buffer.from(`<ListBucketResult>${more}${entries.slice(0, 2).join('')}</ListBucketResult>`);
}

export type S3Proxy = Awaited<ReturnType<typeof startS3Proxy>>;
