import type { IncomingMessage } from 'node:http';
import type { ClusterState, Role } from '@colonnade/catalog';
import type { Login } from '@colonnade/coordinator';
import type { ColonnadeError } from '@colonnade/protocol';
import type { z } from 'zod';

export interface Reply {
  /** 200 unless given. */
  readonly status?: number;
  readonly type: string;
  readonly body: string | Uint8Array;
  readonly headers?: Readonly<Record<string, string>>;
  /** The error that it tells of, for the node's log. */
  readonly error?: ColonnadeError;
}

/** Who has logged in, and the state in which the login was checked. */
export interface Visitor {
  readonly login: Login;
  readonly user: Role;
  readonly state: ClusterState;
  readonly inConsole: boolean;
}

export interface OpenCall {
  readonly request: IncomingMessage;
  /** Aborts when the client leaves. */
  readonly signal: AbortSignal;
  /** The body, whatever its content type says. */
  json<T>(schema: z.ZodType<T>): Promise<T>;
}

export interface HttpCall extends OpenCall, Visitor {}

interface Place {
  /** A GET must change nothing, since another site can make a browser send one. It serves HEAD too. */
  readonly method: 'GET' | 'POST';
  readonly path: string;
}

export interface OpenRoute extends Place {
  readonly access: 'anyone';
  answer(call: OpenCall): Promise<Reply> | Reply;
}

/** A ColonnadeError that `answer` throws is sent as JSON. */
export interface GuardedRoute extends Place {
  readonly access: 'user' | 'admin';
  /** While the leader is out of reach, the login is checked against the last state that this port saw. */
  readonly outlivesLeader?: boolean;
  answer(call: HttpCall): Promise<Reply> | Reply;
}

export type Route = OpenRoute | GuardedRoute;

export function jsonReply(value: unknown, status = 200): Reply {
  return { status, type: 'application/json', body: `${JSON.stringify(value)}\n` };
}
