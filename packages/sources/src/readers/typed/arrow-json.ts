// Nested Arrow values as JSON, with every digit.
import { unsupported } from '@colonnade/protocol';
import { type Data, DataType, type Decimal, Type, Vector } from 'apache-arrow';
import { decimalText } from './typed-source.ts';

/** The text for a row of one array. */
export type Printer = (row: number) => string;

const NANOSECONDS = [1_000_000_000n, 1_000_000n, 1000n, 1n];

export function jsonPrinter(data: Data): Printer {
  const print = valuePrinter(data);
  return (row) => (data.typeId !== Type.Null && data.getValid(row) ? print(row) : 'null');
}

export function decimalPrinter({ values, stride, type }: Data): Printer {
  const words = (row: number): Uint32Array => values.slice(row * stride, (row + 1) * stride);
  return (row) => decimalText(Buffer.from(words(row).buffer).reverse().toString('hex'), (type as Decimal).scale);
}

function valuePrinter(data: Data): Printer {
  const { type, values, valueOffsets } = data;
  const children = data.children.map(jsonPrinter);
  const range = (from: number, to: number): number[] => Array.from({ length: to - from }, (_, at) => from + at);
  const entries = (row: number): number[] =>
    DataType.isFixedSizeList(type)
      ? range(row * type.listSize, (row + 1) * type.listSize)
      : range(Number(valueOffsets[row]), Number(valueOffsets[row + 1]));
  if (DataType.isStruct(type)) {
    const keys = type.children.map(({ name }) => JSON.stringify(name));
    return (row) => `{${children.map((child, at) => `${keys[at]}:${child(row)}`)}}`;
  }
  if (DataType.isMap(type)) {
    const [key, value] = (data.children[0] as Data).children.map(jsonPrinter) as [Printer, Printer];
    const name = (text: string): string => (text.startsWith('"') ? text : JSON.stringify(text));
    return (row) => `{${entries(row).map((at) => `${name(key(at))}:${value(at)}`)}}`;
  }
  if (isList(type)) return (row) => `[${entries(row).map(children[0] as Printer)}]`;
  if (DataType.isDictionary(type)) {
    const words = data.dictionary?.data.flatMap((part) => range(0, part.length).map(jsonPrinter(part))) ?? [];
    return (row) => words[Number(values[row])] ?? 'null';
  }
  if (DataType.isDecimal(type)) return decimalPrinter(data);
  if (DataType.isTimestamp(type) || DataType.isTime(type) || DataType.isDuration(type))
    return (row) => `"${timeText(type, BigInt(values[row]) * (NANOSECONDS[type.unit] as bigint))}"`;
  if (DataType.isUnion(type) || DataType.isInterval(type))
    throw unsupported(`the Arrow type ${Type[type.typeId]} within a nested value`);
  const vector = new Vector([data]);
  if (DataType.isDate(type)) return (row) => `"${new Date(vector.get(row)).toISOString().split('T')[0]}"`;
  return (row) => scalarText(vector.get(row));
}

export function isList(type: DataType): boolean {
  return DataType.isList(type) || DataType.isLargeList(type) || DataType.isFixedSizeList(type);
}

function scalarText(value: unknown): string {
  if (value instanceof Uint8Array) return `"\\\\x${Buffer.from(value).toString('hex')}"`;
  if (typeof value === 'number' && !Number.isFinite(value)) return `"${value}"`;
  return typeof value === 'bigint' ? String(value) : JSON.stringify(value);
}

function timeText(type: DataType, nanoseconds: bigint): string {
  const second = NANOSECONDS[0] as bigint;
  const fractionOf = (count: bigint): string => `.${String(count).padStart(9, '0')}`.replace(/\.?0*$/, '');
  if (DataType.isDuration(type)) {
    const length = nanoseconds < 0n ? -nanoseconds : nanoseconds;
    return `${nanoseconds < 0n ? '-' : ''}${length / second}${fractionOf(length % second)} seconds`;
  }
  const fraction = ((nanoseconds % second) + second) % second;
  const [day, clock] = new Date(Number((nanoseconds - fraction) / 1_000_000n)).toISOString().split(/[T.]/);
  const time = `${clock}${fractionOf(fraction)}`;
  return DataType.isTimestamp(type) ? `${day} ${time}${type.timezone ? '+00' : ''}` : time;
}
