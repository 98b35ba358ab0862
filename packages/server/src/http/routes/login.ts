import { type ConsoleLogin, toColonnadeError } from '@colonnade/protocol';
import { z } from 'zod';
import { peerOf } from '../../network/connections.ts';
import type { ServiceContext } from '../../services/service-context.ts';
import { type ConsoleSessions, cookieFor } from '../console-sessions.ts';
import { errorReply, loginRefusal } from '../errors.ts';
import { jsonReply, type OpenCall, type Reply, type Route } from '../route.ts';
import { spend } from '../spend.ts';

const CREDENTIALS = z.strictObject({ user: z.string().max(1000), password: z.string().max(10_000) });

const withCookie = (reply: Reply, cookie: string): Reply => ({ ...reply, headers: { 'set-cookie': cookie } });

/** The console's way in and out. */
export function loginRoutes({ logins, log, transactions }: ServiceContext, sessions: ConsoleSessions): Route[] {
  const logIn = async ({ request, json, signal }: OpenCall): Promise<Reply> => {
    const credentials = await json(CREDENTIALS);
    const login = await logins.checkPassword(await log.head(signal), credentials, peerOf(request.socket));
    const { key, cookie } = sessions.open(request, login);
    return withCookie(jsonReply({ user: credentials.user, key } satisfies ConsoleLogin), cookie);
  };
  const logOut = async ({ request }: OpenCall): Promise<Reply> => {
    const logout = sessions.logoutOf(request);
    // The cookie may be a later session's.
    if (!logout) return jsonReply({});
    // With no signal, since whoever logs out may close the page at once.
    const reply = await spend(transactions, logout).then(
      () => jsonReply({}),
      (error) => errorReply(toColonnadeError(error)),
    );
    return withCookie(reply, cookieFor(request, ''));
  };
  return [
    {
      method: 'POST',
      path: '/login',
      access: 'anyone',
      answer: (call) => logIn(call).catch((error) => loginRefusal(error, 'Session')),
    },
    { method: 'POST', path: '/logout', access: 'anyone', answer: logOut },
  ];
}
