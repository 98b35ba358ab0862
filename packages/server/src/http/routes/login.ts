import type { ConsoleLogin } from '@colonnade/protocol';
import { z } from 'zod';
import { peerOf } from '../../network/connections.ts';
import type { ServiceContext } from '../../services/service-context.ts';
import { type ConsoleSessions, cookieFor } from '../console-sessions.ts';
import { loginRefusal } from '../errors.ts';
import { jsonReply, type OpenCall, type Reply, type Route } from '../route.ts';

const CREDENTIALS = z.strictObject({ user: z.string().max(1000), password: z.string().max(10_000) });

const withCookie = (reply: Reply, cookie: string): Reply => ({ ...reply, headers: { 'set-cookie': cookie } });

/** The console's way in and out. */
export function loginRoutes({ logins, log }: ServiceContext, sessions: ConsoleSessions): Route[] {
  const logIn = async ({ request, json, signal }: OpenCall): Promise<Reply> => {
    const credentials = await json(CREDENTIALS);
    const login = await logins.checkPassword(await log.head(signal), credentials, peerOf(request.socket));
    const { key, cookie } = sessions.open(request, login);
    return withCookie(jsonReply({ user: credentials.user, key } satisfies ConsoleLogin), cookie);
  };
  // Otherwise the cookie may be a later session's.
  const logOut = ({ request }: OpenCall): Reply =>
    sessions.isOpen(request) ? withCookie(jsonReply({}), cookieFor(request, '')) : jsonReply({});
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
