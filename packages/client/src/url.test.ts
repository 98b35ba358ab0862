import { expect, test } from 'vitest';
import { parseUrl } from './url.ts';

test('a URL has a login, hosts and a database whose case is kept', () => {
  expect(parseUrl('colonnade://app:p%40ss:w%2Frd@a:1,b,[::1]:3/Sales?tls=true')).toEqual({
    hosts: [
      { host: 'a', port: 1 },
      { host: 'b', port: 50000 },
      { host: '::1', port: 3 },
    ],
    user: 'app',
    password: 'p@ss:w/rd',
    database: 'Sales',
    tls: true,
  });
});

test("a remote table's URL may use MonetDB's scheme, and name a schema and a table", () => {
  expect(parseUrl('mapi:monetdb://east:50000/Shop/my%20schema/t')).toEqual({
    hosts: [{ host: 'east', port: 50000 }],
    database: 'Shop',
    schema: 'my schema',
    table: 't',
  });
});

test.each([
  'postgres://u:hunter2@h/db',
  'colonnade://u:hunter2@/db',
  'colonnade://u:hunter2/x@h/db',
  'colonnade://u:12/hunter2@h/db',
  'colonnade://u:hunter2#@h/db',
  'colonnade://u:hunter2%@h/db',
  'colonnade://u:hunter2',
  'colonnade://u@h:99999/db',
  'colonnade://h/db?password=hunter2',
  'colonnade://h/a/b/c/d',
])('%s is refused without showing the password', (url) => {
  expect(() => parseUrl(url)).toThrow(
    expect.objectContaining({ code: '22023', message: expect.not.stringContaining('hunter2') }),
  );
});
