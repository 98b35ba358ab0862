/** The expression for a JSON text in which what matches `pattern`, outside strings, is made a string between two `mark`s. */
export function quoteTokens(json: string, pattern: string, mark = ''): string {
  const token = String.raw`("(?:[^"\\]|\\.)*")|(${pattern})`;
  const bracketed = `replace(regexp_replace(${json}, '${token}', '\\1\x01\\2\x02', 'g'), '\x01\x02', '')`;
  return `replace(replace(${bracketed}, '\x01', '"${mark}'), '\x02', '${mark}"')`;
}
