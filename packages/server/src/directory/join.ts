import type { NodeRole } from '@colonnade/catalog';
import { ColonnadeError, isLoopback, node, Peer, parseAddress, present } from '@colonnade/protocol';
import { trusting } from '../network/connect.ts';
import { readJoinToken } from '../security/join-token.ts';
import { NodeDirectory } from './node-directory.ts';
import { advertisedAddress, parseSettings, type SettingTexts } from './settings.ts';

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
  const { address: keeper, caCertificate, pass } = readJoinToken(token);
  const parsed = parseSettings(settings);
  if (isLoopback(parsed.advertise) && !isLoopback(parseAddress(keeper).host)) {
    throw new ColonnadeError('22023', `the cluster at ${keeper} could not reach a node that listens on loopback`, {
      hint: "Add --listen with this machine's address, or --listen 0.0.0.0.",
    });
  }
  NodeDirectory.prepare(path);
  // Always TLS, since the reply has the cluster's keys.
  const peer = new Peer(`the cluster of this token, at ${keeper}`, keeper, trusting(caCertificate));
  const request = { token: pass, name, role, spare, address: advertisedAddress(parsed) };
  const reply = await peer.unary(node.KeeperService.join, request).finally(() => peer.close());
  return NodeDirectory.complete(path, { ...reply, role, keeper: present(reply.keeper).name }, { ...settings, keeper });
}
