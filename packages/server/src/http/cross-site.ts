import type { IncomingHttpHeaders } from 'node:http';
import { HttpError } from './errors.ts';

/** On every reply. Nothing loads from elsewhere, no text becomes script or markup, and no other site may embed it. */
export const PROTECTIVE_HEADERS = {
  'content-security-policy': [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
  ].join('; '),
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
};

/**
 * A browser adds a cookie or a Basic login to whatever any page makes it send, but it also says where the page came from. A
 * client that says nothing, such as curl, is no browser.
 */
export function refuseCrossSite({ 'sec-fetch-site': site, origin, host }: IncomingHttpHeaders): void {
  const ours = site ? site === 'same-origin' : origin === undefined || URL.parse(origin)?.host === host;
  if (!ours) throw new HttpError(403, '42501', "a request from another site's page is refused");
}
