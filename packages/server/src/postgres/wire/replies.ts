// The server's messages, but for rows, which the kernel encodes.
import { oidOf, postgresType } from '@colonnade/catalog';
import type { Field } from '@colonnade/kernel';
import type { ColonnadeError } from '@colonnade/protocol';

function integer(value: number, bytes: number): Buffer {
  const buffer = Buffer.allocUnsafe(bytes);
  if (value < 0) buffer.writeIntBE(value, 0, bytes);
  else buffer.writeUIntBE(value, 0, bytes);
  return buffer;
}

const int16 = (value: number): Buffer => integer(value, 2);
const int32 = (value: number): Buffer => integer(value, 4);
const string = (text: string): Buffer => Buffer.from(`${text.replaceAll('\0', '\\0')}\0`);
const END = string('');

function message(type: string, parts: readonly Uint8Array[] = []): Buffer {
  const bytes = Buffer.concat([Buffer.from(type), int32(0), ...parts]);
  bytes.writeUInt32BE(bytes.length - 1, 1);
  return bytes;
}

export const PARSE_COMPLETE = message('1');
export const BIND_COMPLETE = message('2');
export const CLOSE_COMPLETE = message('3');
export const NO_DATA = message('n');
export const PORTAL_SUSPENDED = message('s');
export const COPY_DONE = message('c');
export const AUTHENTICATION_OK = message('R', [int32(0)]);
export const NO_ENCRYPTION = Buffer.from('N');

export function saslMechanisms(names: readonly string[]): Buffer {
  return message('R', [int32(10), ...names.map(string), END]);
}

export const saslContinue = (text: string): Buffer => message('R', [int32(11), Buffer.from(text)]);
export const saslFinal = (text: string): Buffer => message('R', [int32(12), Buffer.from(text)]);
export const backendKey = (process: number, secret: number): Buffer => message('K', [int32(process), int32(secret)]);
export const parameterStatus = (name: string, value: string): Buffer => message('S', [string(name), string(value)]);
export const readyForQuery = (status: 'I' | 'T' | 'E'): Buffer => message('Z', [Buffer.from(status)]);

export function protocolVersion(version: number, unknownOptions: readonly string[]): Buffer {
  return message('v', [int32(version), int32(unknownOptions.length), ...unknownOptions.map(string)]);
}

/** The empty statement has no tag, and a message of its own. */
export function commandComplete(tag: string): Buffer {
  return tag === '' ? message('I') : message('C', [string(tag)]);
}

export function parameterDescription(oids: readonly number[]): Buffer {
  return message('t', [int16(oids.length), ...oids.map(int32)]);
}

export function rowDescription(fields: readonly Field[], binary: readonly boolean[]): Buffer {
  const parts = fields.flatMap(({ name, type, base }, at) => {
    const { oid, length, modifier } = postgresType(type);
    return [
      string(name),
      int32(base ? oidOf(base.table) : 0),
      int16(base?.column ?? 0),
      int32(oid),
      int16(length),
      int32(modifier),
      int16(Number(binary[at] ?? 0)),
    ];
  });
  return message('T', [int16(fields.length), ...parts]);
}

/** Zeros say that the whole and each column are text. */
export function copyResponse(direction: 'in' | 'out', columns: number, binary: boolean): Buffer {
  const formats = Buffer.alloc(2 * columns, int16(Number(binary)));
  return message(direction === 'in' ? 'G' : 'H', [Buffer.of(Number(binary)), int16(columns), formats]);
}

export function copyDataMessage(parts: readonly Uint8Array[]): Buffer {
  return message('d', parts);
}

function report(type: string, severity: string, fields: Record<string, string | number | undefined>): Buffer {
  const given = Object.entries({ S: severity, V: severity, ...fields }).filter(([, value]) => value !== undefined);
  return message(type, [...given.map(([key, value]) => string(key + value)), END]);
}

export function errorResponse(severity: 'ERROR' | 'FATAL', error: ColonnadeError): Buffer {
  const { code, message, detail, hint, position, routine, subject = {} } = error;
  const names = { s: subject.schema, t: subject.table, c: subject.column, d: subject.type, n: subject.constraint };
  return report('E', severity, { C: code, M: message, D: detail, H: hint, P: position, ...names, R: routine });
}

export const noticeResponse = (text: string): Buffer => report('N', 'NOTICE', { C: '00000', M: text });
