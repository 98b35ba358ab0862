import { openSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { ReadStream } from 'node:tty';
import { ColonnadeError } from '@colonnade/protocol';

export async function askPassword(user: string): Promise<string> {
  const missing = new ColonnadeError('28P01', `no password was given for user "${user}"`, {
    hint: "Set COLONNADE_PASSWORD, put it in the URL, or use --dir on a node's own machine.",
  });
  if (!process.stderr.isTTY) throw missing;
  // Standard input may hold a script. With no output, readline echoes nothing.
  const input = process.stdin.isTTY ? process.stdin : new ReadStream(openSync('/dev/tty', 'r'));
  const reader = createInterface({ input, terminal: true, historySize: 0 });
  process.stderr.write(`Password for ${user}: `);
  try {
    for await (const line of reader) return line;
    throw missing;
  } finally {
    reader.close();
    if (input !== process.stdin) input.destroy();
    process.stderr.write('\n');
  }
}
