import { ColonnadeError, type IncomingCall } from '@colonnade/protocol';

/**
 * Nodes with the same number work together, whatever their releases. Raise it when a node could misread another: at a
 * change to node.proto that is more than an optional field, to the log's entries, to the SQL of tasks, or to segments.
 */
export const NODE_PROTOCOL = 2;
export const PROTOCOL_HEADER = 'colonnade-node-protocol';
export const OTHER_PROTOCOL = '08P02';

export function requireSameProtocol(self: string, { metadata }: Pick<IncomingCall, 'metadata'>): void {
  const [theirs] = metadata.get(PROTOCOL_HEADER);
  if (theirs === String(NODE_PROTOCOL)) return;
  const message = `node "${self}" speaks protocol ${NODE_PROTOCOL}, and cannot work with a node of protocol ${theirs}`;
  throw new ColonnadeError(OTHER_PROTOCOL, message, {
    hint: 'These releases cannot run side by side. Stop every node, and then start them all with one release.',
  });
}
