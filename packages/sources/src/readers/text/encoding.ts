import { createReadStream } from 'node:fs';
import { ColonnadeError } from '@colonnade/protocol';
import iconv from 'iconv-lite';
import type { Load } from '../context.ts';
import type { OpenFile } from '../local/open-files.ts';

export const BYTE_ORDER_MARK = '\xef\xbb\xbf';

export async function inUtf8({ files, options }: Load, file: OpenFile): Promise<OpenFile> {
  const encoding =
    options.encoding ?? (file.startsWith('\xff\xfe') || file.startsWith('\xfe\xff') ? 'utf-16' : 'utf-8');
  if (/^utf-?8$/i.test(encoding)) return file;
  if (!iconv.encodingExists(encoding)) throw new ColonnadeError('22023', `"${encoding}" is not a known encoding`);
  return files.copy(file.name, createReadStream(file.path), iconv.decodeStream(encoding) as NodeJS.ReadWriteStream);
}

export function notUtf8(file: OpenFile, line: number): ColonnadeError {
  return new ColonnadeError('22021', `${file.name}, line ${line}: the text is not valid UTF-8`, {
    hint: 'Name its encoding, such as --encoding windows-1252.',
  });
}
