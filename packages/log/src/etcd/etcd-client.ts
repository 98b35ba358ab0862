import { isIP } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { checkServerIdentity } from 'node:tls';
import { CHANNEL_OPTIONS, ColonnadeError, etcd, lateFailures, type node, present } from '@colonnade/protocol';
import { ChannelCredentials, Client, Metadata, type MethodDefinition, type ServiceError, status } from '@grpc/grpc-js';

const FIRST_TIMEOUT_MS = 1000;
/** Long enough for etcd to elect a leader of its own. */
const PATIENCE_MS = 8000;
const RETRY_MS = 50;

const REFUSALS = [
  status.INVALID_ARGUMENT,
  status.PERMISSION_DENIED,
  status.UNAUTHENTICATED,
  status.FAILED_PRECONDITION,
  status.NOT_FOUND,
  status.OUT_OF_RANGE,
];

/** Refusals that speak of etcd's member, and not of the call. Before 3.6 a learner said that it was unavailable. */
const UNFIT_MEMBER = /not supported for learner|not leader|not capable/;
/** A token expires, any change to etcd's users outdates it, and there is none until authentication is switched on. */
const STALE_LOGIN = /invalid auth token|revision of auth store is old|user name is empty/;

interface Member {
  readonly url: string;
  client?: Client | undefined;
  /** Empty if etcd's authentication was off at the last login. */
  token?: string | undefined;
}

/** Calls etcd, at one member until that fails and then at the next. Only calls that can be repeated may be made. */
export class EtcdClient {
  #access: node.EtcdAccess;
  #members: Member[];
  #current = 0;
  #closed = false;

  constructor(access: node.EtcdAccess) {
    this.#access = access;
    this.#members = access.endpoints.map((url) => ({ url }));
  }

  /** Calls in progress go on with these members and certificates. */
  changeAccess(access: node.EtcdAccess): void {
    for (const member of this.#members) this.#disconnect(member);
    this.#access = access;
    this.#members = access.endpoints.map((url) => ({ url }));
    this.#current = 0;
  }

  /** Error 53100 means that etcd is full, and that no attempt is still on its way. After any other, one may be. */
  async call<Request, Reply>(
    method: MethodDefinition<Request, Reply>,
    request: Request,
    patienceMs = PATIENCE_MS,
    firstTimeoutMs = FIRST_TIMEOUT_MS,
  ): Promise<Reply> {
    const deadline = performance.now() + patienceMs;
    let timeoutMs = firstTimeoutMs;
    for (let failures = 0; ; failures++) {
      const index = this.#current;
      const member = present(this.#members[index]);
      try {
        return await this.#callLoggedIn(member, method, request, timeoutMs);
      } catch (thrown) {
        const { code, details = (thrown as Error).message } = thrown as Partial<ServiceError> & { code: status };
        const where = `etcd at ${member.url}`;
        if (/database space exceeded/.test(details) && failures === 0) throw full(where);
        const passes = UNFIT_MEMBER.test(details) || (this.#access.user !== undefined && STALE_LOGIN.test(details));
        if (REFUSALS.includes(code) && !passes)
          throw new ColonnadeError('08004', `${where} refused a call: ${details}`);
        if (code === status.DEADLINE_EXCEEDED) timeoutMs *= 2;
        this.#disconnect(member);
        if (this.#current === index) this.#current = (index + 1) % this.#members.length;
        const hopeless = performance.now() > deadline || /certificate/i.test(details);
        if (this.#closed || (hopeless && failures + 1 >= this.#members.length))
          throw new ColonnadeError('08001', `cannot reach ${where}: ${details}`);
        if (failures + 1 >= this.#members.length) await sleep(RETRY_MS);
      }
    }
  }

  /** A member is up if it can answer a read with the help of a majority. */
  describe(key: string): Promise<node.EtcdMember[]> {
    const read = etcd.RangeRequest.fromPartial({ key });
    const described = this.#members.map(async (member) => {
      const up = await this.#callLoggedIn(member, etcd.KVService.range, read, 2 * FIRST_TIMEOUT_MS).then(
        () => true,
        () => false,
      );
      if (!up) this.#disconnect(member);
      return { url: member.url, up };
    });
    return Promise.all(described);
  }

  close(): void {
    this.#closed = true;
    for (const member of this.#members) this.#disconnect(member);
  }

  async #callLoggedIn<Request, Reply>(
    member: Member,
    method: MethodDefinition<Request, Reply>,
    request: Request,
    timeoutMs: number,
  ): Promise<Reply> {
    const { user: name, password = '' } = this.#access;
    const attempt = (): Promise<Reply> => this.#callOnce(member, method, request, timeoutMs, member.token);
    if (name === undefined) return attempt();
    const { token } = member;
    if (token !== undefined) {
      try {
        return await attempt();
      } catch (error) {
        // A call with no token is taken to come from the client certificate's name, which may have no rights.
        const wasAnonymous = token === '' && (error as ServiceError).code === status.PERMISSION_DENIED;
        if (!wasAnonymous && !STALE_LOGIN.test((error as Error).message)) throw error;
      }
    }
    const login = etcd.AuthService.authenticate;
    member.token = await this.#callOnce(member, login, { name, password }, 2 * timeoutMs, undefined).then(
      (reply) => reply.token,
      (error: Error) => (/authentication is not enabled/.test(error.message) ? '' : Promise.reject(error)),
    );
    return attempt();
  }

  /** A stream is used for one exchange. */
  #callOnce<Request, Reply>(
    member: Member,
    { path, requestStream, requestSerialize: encode, responseDeserialize: decode }: MethodDefinition<Request, Reply>,
    request: Request,
    timeoutMs: number,
    token: string | undefined,
  ): Promise<Reply> {
    if (this.#closed) throw new Error('this node is stopping');
    member.client ??= this.#connect(member.url);
    const { client } = member;
    const metadata = new Metadata();
    // A member that is cut off from the others then fails at once.
    metadata.set('hasleader', 'true');
    if (token) metadata.set('token', token);
    const options = { deadline: Date.now() + timeoutMs };
    return new Promise((resolve, reject) => {
      if (!requestStream) {
        client.makeUnaryRequest(path, encode, decode, request, metadata, options, (error, reply) =>
          error ? reject(error) : resolve(reply as Reply),
        );
        return;
      }
      const call = client.makeBidiStreamRequest(path, encode, decode, metadata, options);
      call.on('data', resolve).on('error', reject);
      call.on('end', () => reject(new Error('it gave no answer'))).end(request);
    });
  }

  #connect(url: string): Client {
    const { protocol, hostname } = new URL(url);
    // `URL` would drop a port that is its scheme's default.
    const host = url.slice(`${protocol}//`.length);
    // etcd closes a connection that pings more often than every five seconds. Every call has a deadline instead.
    const options = { ...CHANNEL_OPTIONS, 'grpc.keepalive_time_ms': -1, interceptors: [lateFailures] };
    if (protocol === 'http:') return new Client(`dns:${host}`, ChannelCredentials.createInsecure(), options);
    const name = hostname.replace(/^\[|\]$/g, '');
    const pem = (text: string | undefined): Buffer | null => (text === undefined ? null : Buffer.from(text));
    const { ca, key, certificate } = this.#access;
    const credentials = ChannelCredentials.createSsl(pem(ca), pem(key), pem(certificate), {
      checkServerIdentity: (_, shown) => checkServerIdentity(name, shown),
    });
    // Node refuses an IP address as a TLS server name.
    return new Client(`dns:${host}`, credentials, {
      ...options,
      ...(isIP(name) !== 0 && { 'grpc.ssl_target_name_override': 'etcd' }),
    });
  }

  /** A new connection is spared gRPC's back-off. */
  #disconnect(member: Member): void {
    member.client?.close();
    member.client = undefined;
  }
}

function full(where: string): ColonnadeError {
  return new ColonnadeError('53100', `${where} has reached its quota of space`, {
    hint: 'Compact and defragment it, or raise its quota, and run: etcdctl alarm disarm. Start it with --auto-compaction-retention=1h so that it does not fill again.',
  });
}
