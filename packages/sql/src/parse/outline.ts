// Finds where quotes, comments and words end, and no more. It is far quicker than PostgreSQL's scanner, and needs no
// memory, so it can go through a text of any size. Whatever it cuts out is still read by PostgreSQL's grammar.

const SPACE = /(?:[ \t\n\r\f\v]+|--[^\n\r]*)/y;
const WORD = /[A-Za-z_\x80-\uffff][\w$\x80-\uffff]*/y;
const NUMBER_OR_PARAMETER = /\d+(?:\.\d+)?|\$\d+/y;
const DOLLAR_QUOTE = /\$(?:[A-Za-z_\x80-\uffff][\w\x80-\uffff]*)?\$/y;
const COMMENT_MARK = /\/\*|\*\//g;
const QUOTE_OR_ESCAPE = /['\\]/g;
/** A string goes on after a doubled quote, or after a break between two lines. */
const CONTINUATION = /'|[ \t\f\v]*(?:--[^\n\r]*)?[\n\r](?:[ \t\n\r\f\v]|--[^\n\r]*[\n\r])*'/y;

/** So many tokens are read between two pauses. */
export const TOKENS_A_STEP = 8192;

export class Outline {
  /** Of the token that was read last. A quote or comment that is not closed is one token, up to the text's end. */
  start = 0;
  end = 0;
  isWord = false;
  /** The tokens that have been read. */
  count = 0;
  readonly #text: string;

  constructor(text: string) {
    this.#text = text;
  }

  get token(): string {
    return this.#text.slice(this.start, this.end);
  }

  /** Moves on, past space and comments. Gives the token's first character, or nothing at the end. */
  next(): string | undefined {
    const text = this.#text;
    let at = this.end;
    for (let after = this.#afterBlank(at); after > at; after = this.#afterBlank(at)) at = after;
    const first = text[at];
    this.start = at;
    const word = this.#after(WORD, at);
    const escapes = word === at + 1 && text[word] === "'" && (first === 'e' || first === 'E');
    this.isWord = word > at && !escapes;
    this.end = escapes ? this.#afterEscapes(word + 1) : this.isWord ? word : this.#afterOther(first, at);
    this.count++;
    return first;
  }

  /** Gives 0 if it does not match. */
  #after(pattern: RegExp, at: number): number {
    pattern.lastIndex = at;
    return pattern.test(this.#text) ? pattern.lastIndex : 0;
  }

  #afterBlank(at: number): number {
    if (!this.#text.startsWith('/*', at)) return this.#after(SPACE, at);
    let end = at + 2;
    for (let depth = 1; depth > 0 && end > 0; depth += this.#text[end - 1] === '*' ? 1 : -1)
      end = this.#after(COMMENT_MARK, end);
    return end;
  }

  #afterOther(first: string | undefined, at: number): number {
    const text = this.#text;
    if (first === undefined) return at;
    if (first === '/' && text[at + 1] === '*') return text.length;
    if (first === "'" || first === '"') {
      let end = at;
      while (text[end] === first) end = text.indexOf(first, end + 1) + 1 || text.length;
      return end;
    }
    const opened = first === '$' ? this.#after(DOLLAR_QUOTE, at) : 0;
    if (opened === 0) return this.#after(NUMBER_OR_PARAMETER, at) || at + 1;
    const closed = text.indexOf(text.slice(at, opened), opened);
    return closed < 0 ? text.length : closed + opened - at;
  }

  #afterEscapes(from: number): number {
    for (let at = this.#after(QUOTE_OR_ESCAPE, from); at > 0; ) {
      const goesOn = this.#text[at - 1] === '\\' ? at + 1 : this.#after(CONTINUATION, at);
      if (goesOn === 0) return at;
      at = this.#after(QUOTE_OR_ESCAPE, goesOn);
    }
    return this.#text.length;
  }
}
