import type { ResultWriter } from './format.ts';

/** An Arrow IPC stream: the server's own messages, framed. */
export function arrowWriter(header: Uint8Array): ResultWriter {
  return {
    start: frame(header),
    batch: (message) => Buffer.concat([frame(message.header), message.body]),
    end: () => frame(new Uint8Array()),
  };
}

function frame(header: Uint8Array): Buffer {
  const padded = Math.ceil(header.length / 8) * 8;
  const framed = Buffer.alloc(8 + padded);
  framed.writeInt32LE(-1);
  framed.writeInt32LE(padded, 4);
  framed.set(header, 8);
  return framed;
}
