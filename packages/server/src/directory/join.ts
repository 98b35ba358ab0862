import type { NodeRole } from '@colonnade/catalog';
import { LogFile } from '@colonnade/log';
import { ColonnadeError, hasCode, isLoopback, node, Peer, parseAddress, present } from '@colonnade/protocol';
import { trusting } from '../network/connect.ts';
import { readJoinToken } from '../security/join-token.ts';
import { type Home, writeHome } from './log-home.ts';
import { fileIn, NodeDirectory } from './node-directory.ts';
import { advertisedAddress, formatContact, parseSettings, type SettingTexts } from './settings.ts';

export interface JoinOptions {
  readonly token: string;
  readonly name?: string | undefined;
  readonly role: NodeRole;
  readonly spare: boolean;
  readonly settings: SettingTexts;
}

/** Makes a node of an existing cluster. It takes part from when it first starts. */
export async function joinNode(
  path: string,
  { token, name, role, spare, settings }: JoinOptions,
): Promise<NodeDirectory> {
  const { addresses, caCertificate, pass } = readJoinToken(token);
  const parsed = parseSettings(settings);
  const remote = addresses.find((address) => !isLoopback(parseAddress(address).host));
  if (isLoopback(parsed.advertise) && remote) {
    throw new ColonnadeError('22023', `the cluster at ${remote} could not reach a node that listens on loopback`, {
      hint: "Add --listen with this machine's address, or --listen 0.0.0.0.",
    });
  }
  NodeDirectory.prepare(path);
  const request = { token: pass, name, role, spare, address: advertisedAddress(parsed) };
  const reply = await askAny(addresses, caCertificate, request);
  const { contact, home: text, otherCaCertificate, otherCaKey = '', ...keys } = reply;
  const identity = {
    ...keys,
    ...(otherCaCertificate && { otherAuthority: { caCertificate: otherCaCertificate, caKey: otherCaKey } }),
  };
  const home = JSON.parse(text) as Home;
  writeHome(path, home);
  if (!home.access && role !== 'coordinator') LogFile.create(fileIn(path, 'log'));
  return NodeDirectory.complete(path, { ...identity, role }, { ...settings, contact: formatContact(present(contact)) });
}

async function askAny(
  [address, ...others]: readonly string[],
  caCertificate: string,
  request: node.JoinRequest,
): Promise<node.JoinReply> {
  // Always TLS, since the reply has the cluster's keys.
  const peer = new Peer(`the cluster of this token, at ${address}`, present(address), trusting(caCertificate));
  try {
    return await peer.unary(node.LeaderService.join, request);
  } catch (error) {
    if (others.length === 0 || !hasCode(error, '08001', '57P03')) throw error;
    return await askAny(others, caCertificate, request);
  } finally {
    peer.close();
  }
}
