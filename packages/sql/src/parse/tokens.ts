import { hasSqlDetails, type ScanToken, scanSync } from 'libpg-query';

export interface Token {
  /** `broken` is what PostgreSQL's scanner refuses, up to the next semicolon; an unclosed quote has no end. */
  readonly kind: 'word' | 'string' | 'other' | 'comment' | 'broken';
  readonly text: string;
  /** Offsets in the JavaScript string. */
  readonly start: number;
  readonly end: number;
}

/** The scanner takes far more memory than its input, so it is given a window at a time. */
const WINDOW = 32 * 1024;

/** The tokens of `text`, less its comments. */
export function* tokensOf(text: string): Generator<Token> {
  let size = WINDOW;
  for (let start = 0; start < text.length; ) {
    const windowEnd = Math.min(start + size, text.length);
    const tokens = scanWindow(text.slice(start, windowEnd).replaceAll('\0', ' '), start);
    const last = tokens.at(-1);
    const stoppedEarly = last?.kind === 'broken' && last.end < windowEnd;
    const finished = windowEnd === text.length && !stoppedEarly;
    // The end of a window may have cut a token in two, so its last two are scanned again.
    const whole = finished || stoppedEarly ? tokens : tokens.slice(0, -2);
    yield* whole.filter((token) => token.kind !== 'comment');
    if (finished) return;
    size = whole.length === 0 ? size * 2 : WINDOW;
    start = whole.at(-1)?.end ?? start;
  }
}

/** The index of the token at each location of the text's parse tree. */
export function indexesByLocation(text: string, tokens: readonly Token[]): Map<number, number> {
  let location = 0;
  return new Map(
    tokens.map(({ start }, index) => {
      location += Buffer.byteLength(text.slice(tokens[index - 1]?.start ?? 0, start));
      return [location, index];
    }),
  );
}

/** By how much the token changes the depth of parentheses and brackets. */
export function nestingOf({ text }: Token): number {
  return Number(text === '(' || text === '[') - Number(text === ')' || text === ']');
}

/** Stops after the first broken token. */
function scanWindow(window: string, base: number): Token[] {
  try {
    return window === '' ? [] : located(scanSync(window).tokens, window, base);
  } catch (error) {
    if (!hasSqlDetails(error)) throw error;
    const characters = [...window].slice(0, error.sqlDetails?.cursorPosition);
    const offset = Math.min(characters.join('').length, window.length - 1);
    const before = scanWindow(window.slice(0, offset), base);
    const start = before.at(-1)?.kind === 'broken' ? (before.pop() as Token).start - base : offset;
    const semicolon = error.message.startsWith('unterminated') ? -1 : window.indexOf(';', offset + 1);
    const end = semicolon < 0 ? window.length : semicolon;
    return [...before, { kind: 'broken', text: window.slice(start, end), start: base + start, end: base + end }];
  }
}

function located(tokens: readonly ScanToken[], window: string, base: number): Token[] {
  const bytes = Buffer.from(window);
  let location = 0;
  let offset = base;
  const advance = (to: number): number => {
    offset += bytes.length === window.length ? to - location : bytes.toString('utf8', location, to).length;
    location = to;
    return offset;
  };
  return tokens.map((token) => ({
    kind: kindOf(token),
    text: token.text,
    start: advance(token.start),
    end: advance(token.end),
  }));
}

function kindOf(token: ScanToken): Token['kind'] {
  if (token.tokenName.endsWith('_COMMENT')) return 'comment';
  if (token.tokenName === 'SCONST') return 'string';
  return token.tokenName === 'IDENT' || token.keywordKind !== 0 ? 'word' : 'other';
}
