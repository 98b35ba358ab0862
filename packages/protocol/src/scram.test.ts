import { createHash, createHmac, pbkdf2Sync } from 'node:crypto';
import { expect, test } from 'vitest';
import { scramClient, scramServer } from './scram.ts';
import { makeVerifier } from './verifiers.ts';

async function login({ password = 'pencil', clientSees, serverHas }: Record<string, never> | Record<string, string>) {
  const client = scramClient('a,b=c', password, clientSees ? Buffer.from(clientSees) : undefined);
  const server = scramServer(client.first, serverHas ? Buffer.from(serverHas) : undefined);
  expect(server.user).toBe('a,b=c');
  const challenge = server.challenge([await makeVerifier('pencil')]);
  return challenge.finish((await client.answer(challenge.first)).final);
}

test('both sides give the messages of the example in RFC 7677', async () => {
  const client = scramClient('user', 'pencil', undefined, 'rOprNGfwEbeRWgbNEkqO');
  const server = scramServer(client.first, undefined, '%hvYDpWUa2RaTCAfuxFIlj)hNlF$k0');
  const challenge = server.challenge([await makeVerifier('pencil', 'W22ZaJ0SNY7soEsUEjb6gQ==')]);
  const answer = await client.answer(challenge.first);
  expect(answer.final.split(',p=')[1]).toBe('dHzbZapWIk4jUhN+Ute9ytag9zjfMHgsqmmiz7AndVQ=');
  expect(challenge.finish(answer.final)).toBe('v=6rriTRBi23WpRR/wtup+mMhUZUn/dB5nLTJRsjl95G4=');
  answer.verify('v=6rriTRBi23WpRR/wtup+mMhUZUn/dB5nLTJRsjl95G4=');
  expect(() => answer.verify('v=AAAA')).toThrow('could not prove');
});

test('a login needs the password, and the certificate that the server has', async () => {
  expect(await login({ clientSees: 'real', serverHas: 'real' })).toMatch(/^v=/);
  expect(await login({ password: 'pen' })).toBeUndefined();
  expect(await login({ clientSees: 'forged', serverHas: 'real' })).toBeUndefined();
  await expect(login({ serverHas: 'real' })).rejects.toThrow('channel binding');
});

test.each(['soft\u00ADhyphen', '😀\u2168', 'a\u1680b', '\u00AD'])(
  'a verifier of %j in NFKC, as release 0.1.0 stored it, still lets its user in at the first attempt',
  async (password) => {
    const salted = pbkdf2Sync(password.normalize('NFKC'), 'salt', 4096, 32, 'sha256');
    const key = (name: string) => createHmac('sha256', salted).update(name).digest();
    const storedKey = createHash('sha256').update(key('Client Key')).digest('base64');
    const verifier = {
      iterations: 4096,
      salt: btoa('salt'),
      storedKey,
      serverKey: key('Server Key').toString('base64'),
    };
    const client = scramClient('user', password);
    const challenge = scramServer(client.first).challenge([verifier]);
    const answer = await client.answer(challenge.first);
    expect(() => answer.verify(challenge.finish(answer.final) ?? '')).not.toThrow();
  },
);

test('a message cannot try more passwords than one password has forms', async () => {
  const challenge = scramServer('n,,n=user,r=x').challenge([await makeVerifier('pencil')]);
  expect(challenge.finish('p=AA,p=AB,p=AC')).toBeUndefined();
  expect(() => challenge.finish('p=AA,p=AB,p=AC,p=AD')).toThrow('malformed');
});
