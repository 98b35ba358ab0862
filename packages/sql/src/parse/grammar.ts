import { ColonnadeError } from '@colonnade/protocol';
import { hasSqlDetails, loadModule, type Node, parseSync, type RawStmt } from 'libpg-query';
import { refuseNul } from '../functions/values/errors.ts';
import { checkLimit, overLimit } from '../limits.ts';
import { mayReadPast, momentClauses, parseWithMoments } from './extensions/system-time.ts';

export function loadParser(): Promise<void> {
  return loadModule();
}

/** PostgreSQL's parse tree of at most one statement, which may read tables FOR SYSTEM_TIME AS OF a moment. */
export function parseTree(text: string): Node | undefined {
  checkLimit('statementBytes', Buffer.byteLength(text));
  refuseNul(text);
  const clauses = mayReadPast(text) ? momentClauses(text, parsePlain) : [];
  return clauses.length > 0 ? parseWithMoments(text, clauses, parsePlain) : parsePlain(text);
}

function parsePlain(text: string): Node | undefined {
  const [first, second] = text === '' ? [] : runGrammar(text);
  if (second) throw new ColonnadeError('42601', 'cannot run more than one statement at a time');
  if (first) checkNesting(first, 0);
  return first?.stmt;
}

function runGrammar(text: string): RawStmt[] {
  try {
    return parseSync(text).stmts ?? [];
  } catch (error) {
    if (error instanceof Error && error.message.includes('WASM memory')) {
      throw new ColonnadeError('54000', 'the statement is too large to parse', { cause: error });
    }
    if (!hasSqlDetails(error)) throw error;
    if (/^(stack depth limit|memory exhausted)/.test(error.message)) throw overLimit('nesting');
    throw syntaxError(text, error.message, (error.sqlDetails?.cursorPosition ?? 0) + 1);
  }
}

/** The library gives no SQLSTATE, so the few errors of the grammar that are not 42601 are known by their words. */
const CODES: readonly (readonly [RegExp, string])[] = [
  [/^frame /, '42P20'],
  [/^precision for type/, '22023'],
  [/^role name |cannot be used as a role name/, '42939'],
  [/^invalid byte sequence/, '22021'],
  [/^invalid Unicode escape$/, '22025'],
  [/^[^"]*(not (yet )?implemented|(not|no longer) supported)/, '0A000'],
];

const MAY_HOLD_PASSWORD = /passw|:\/\/|\b(user|role|remote)\b/i;
const LONGEST_MESSAGE = 200;

/** Where a password may be near, the message quotes nothing from the statement: the position says enough. */
export function syntaxError(text: string, message: string, position: number): ColonnadeError {
  const code = CODES.find(([pattern]) => pattern.test(message))?.[1] ?? '42601';
  const safe = MAY_HOLD_PASSWORD.test(text) ? message.replace(/( at or near)? ".*"/s, '') : message;
  const shown = safe.length > LONGEST_MESSAGE ? `${safe.slice(0, LONGEST_MESSAGE)}..."` : safe;
  return new ColonnadeError(code, shown, { position });
}

/** A level is an expression, a join or a query within another. A chain of set operations is one level. */
function checkNesting(tree: object, depth: number): void {
  checkLimit('nesting', depth);
  let chain = 0;
  for (let link: object | undefined = tree; link; chain++) {
    checkLimit('queries', chain);
    const fields: Record<string, unknown> = link as Record<string, unknown>;
    link = 'op' in fields ? (fields.larg as object | undefined) : undefined;
    for (const key in fields) {
      const child = fields[key];
      if (typeof child !== 'object' || child === null || child === link) continue;
      checkNesting(child, depth + Number(/^[A-Z]/.test(key) || (key === 'rarg' && link !== undefined)));
    }
  }
}
