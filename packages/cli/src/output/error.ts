import { toColonnadeError } from '@colonnade/protocol';
import stringWidth from 'string-width';
import { escapeControls } from './escape.ts';
import { mayHoldPassword } from './secrets.ts';

/** How many characters of a long line are shown on each side of the fault. */
const CONTEXT = 60;

/** Where a statement came from. */
export interface Origin {
  readonly text: string;
  /** The line of the script on which `text` starts. */
  readonly line: number;
  readonly file?: string | undefined;
}

export class StatementFailure extends Error {
  readonly origin: Origin;

  constructor(cause: unknown, origin: Origin) {
    super('a statement failed', { cause });
    this.origin = origin;
  }
}

export function describeError(thrown: unknown): string {
  const origin = thrown instanceof StatementFailure ? thrown.origin : undefined;
  const error = toColonnadeError(thrown instanceof StatementFailure ? thrown.cause : thrown);
  const fault = origin && locate(origin, error.position ?? 1);
  const place = origin?.file ? `${origin.file}:${fault?.line}: ` : '';
  const lines = [
    `${place}ERROR: ${error.message} (SQLSTATE ${error.code})`,
    ...(fault && origin?.text && error.position && !mayHoldPassword(origin.text) ? pointAt(fault) : []),
    ...(error.detail ? [`DETAIL: ${error.detail}`] : []),
    ...(error.hint ? [`HINT: ${error.hint}`] : []),
  ];
  return `${lines.join('\n').split('\n').map(escapeControls).join('\n')}\n`;
}

interface Fault {
  readonly line: number;
  /** The two parts of the line. */
  readonly before: string;
  readonly after: string;
}

function locate({ text, line }: Origin, position: number): Fault {
  const head = Array.from(text.slice(0, 2 * position))
    .slice(0, position - 1)
    .join('');
  const lines = head.split('\n');
  const [after = ''] = text.slice(head.length).split(/\r?\n/, 1);
  return { line: line + lines.length - 1, before: lines.at(-1) ?? '', after };
}

function pointAt({ line, before, after }: Fault): string[] {
  const left = before.length > CONTEXT ? `...${before.slice(-CONTEXT)}` : before;
  const right = after.length > CONTEXT ? `${after.slice(0, CONTEXT)}...` : after;
  const start = escapeControls(`LINE ${line}: ${left.replaceAll('\t', ' ')}`);
  return [start + right.replaceAll('\t', ' '), `${' '.repeat(stringWidth(start))}^`];
}
