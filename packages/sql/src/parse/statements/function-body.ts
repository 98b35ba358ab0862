import { present, unsupported } from '@colonnade/protocol';
import { Cursor } from '../cursor.ts';
import type { Token } from '../tokens.ts';

/** The query of a CREATE FUNCTION whose body is RETURN or BEGIN ATOMIC. */
export function standardBody(text: string): { form: 'return' | 'atomic'; sql: string } {
  const cursor = new Cursor(text);
  cursor.skipTo('(');
  do {
    cursor.skipTo('return', 'begin');
  } while (!cursor.sees('return') && !cursor.sees('begin', 'atomic') && cursor.take());
  const form = cursor.accept('begin', 'atomic') ? 'atomic' : 'return';
  const tokens: Token[] = [];
  while (cursor.peek()) tokens.push(cursor.take());
  const isFiller = ({ text: word }: Token): boolean => word === ';';
  const last = tokens.findLastIndex((token) => !isFiller(token));
  const body = tokens.slice(0, form === 'atomic' ? last : last + 1);
  const own = body.slice(
    body.findIndex((token) => !isFiller(token)),
    body.findLastIndex((token) => !isFiller(token)) + 1,
  );
  const [first] = own;
  if (!first) throw unsupported("a function's body of other than one query");
  const { end } = present(own.at(-1));
  const isReturn = first.text.toLowerCase() === 'return';
  return { form, sql: isReturn ? `SELECT ${text.slice(present(own[1]).start, end)}` : text.slice(first.start, end) };
}
