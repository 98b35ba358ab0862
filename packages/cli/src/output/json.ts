import { JSON_NULL, type Nested, readArrayText } from '@colonnade/protocol';
import { isNumberType, type Output, type Result, TextResult, type TextRow } from './format.ts';

/** An array with an object for each row, one a line. Numbers keep all their digits. */
export async function* json({ schema, batches }: Result): AsyncGenerator<Output> {
  const result = new TextResult(schema);
  const members = result.headings.map(({ name, type }) => ({ key: JSON.stringify(name), encode: encoderOf(type) }));
  const objectOf = (row: TextRow): string =>
    `{${members.map(({ key, encode }, index) => `${key}:${row[index] == null ? 'null' : encode(row[index])}`)}}`;
  let empty = true;
  for await (const message of batches) {
    yield `${empty ? '[' : ','}\n${result.rows(message).map(objectOf).join(',\n')}`;
    empty = false;
  }
  yield empty ? '[]\n' : '\n]\n';
}

function encoderOf(type: string): (text: string) => string {
  if (type.endsWith('[]')) {
    const encode = encoderOf(type.slice(0, -2));
    return (text) => listOf(readArrayText(text, encode));
  }
  if (type === 'json' || type === 'jsonb') return (text) => (text.trim() === 'null' ? JSON_NULL : text);
  if (type === 'boolean') return (text) => String(text.startsWith('t'));
  // JSON has no NaN or Infinity.
  if (isNumberType(type)) return (text) => (/\d$/.test(text) ? text : JSON.stringify(text));
  return (text) => JSON.stringify(text);
}

const listOf = (items: Nested<string>): string =>
  `[${items.map((item) => (Array.isArray(item) ? listOf(item) : (item ?? 'null')))}]`;
