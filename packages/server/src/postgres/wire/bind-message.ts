import { ColonnadeError } from '@colonnade/protocol';
import { type Body, violation } from './body.ts';

export interface BindMessage {
  readonly portal: string;
  readonly statement: string;
  readonly formats: readonly number[];
  readonly values: ReturnType<Body['value']>[];
  readonly resultFormats: readonly number[];
}

export function readBind(body: Body): BindMessage {
  const [portal, statement] = [body.string(), body.string()];
  const [formats, values, resultFormats] = [
    body.list(() => body.int16()),
    body.list(() => body.value()),
    body.list(() => body.int16()),
  ];
  body.end();
  return { portal, statement, formats, values, resultFormats };
}

/** No format means text, and one is for all. */
export function binaryFlags(formats: readonly number[], count: number): boolean[] {
  if (formats.length > 1 && formats.length !== count)
    throw violation(`bind message has ${formats.length} formats for ${count} values`);
  const unknown = formats.find((format) => format !== 0 && format !== 1);
  if (unknown !== undefined) throw new ColonnadeError('22023', `unsupported format code: ${unknown}`);
  return Array.from({ length: count }, (_, at) => (formats[at] ?? formats[0]) === 1);
}
