// Thrift's compact protocol, in which Parquet writes its metadata. A struct that is read and written again loses no field.

const [TRUE, FALSE, BYTE, I16, I32, I64, DOUBLE, BINARY, LIST, SET, STRUCT] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12];

interface List {
  readonly type: number;
  readonly items: readonly Value[];
}

type Value = number | bigint | Uint8Array | List | Struct;

export class Struct {
  readonly fields = new Map<number, { readonly type: number; readonly value: Value }>();

  number(id: number): number | undefined {
    const value = this.fields.get(id)?.value;
    return typeof value === 'bigint' ? Number(value) : undefined;
  }

  text(id: number): string | undefined {
    const value = this.fields.get(id)?.value;
    return value instanceof Uint8Array ? Buffer.from(value).toString() : undefined;
  }

  struct(id: number): Struct | undefined {
    const value = this.fields.get(id)?.value;
    return value instanceof Struct ? value : undefined;
  }

  items(id: number): readonly Value[] {
    return (this.fields.get(id)?.value as List | undefined)?.items ?? [];
  }

  structs(id: number): Struct[] {
    return this.items(id).filter((item) => item instanceof Struct);
  }

  /** A field that is new has 32 bits. */
  setNumber(id: number, value: number): void {
    this.fields.set(id, { type: this.fields.get(id)?.type ?? I32, value: BigInt(value) });
  }

  bytes(id: number): Uint8Array | undefined {
    const value = this.fields.get(id)?.value;
    return value instanceof Uint8Array ? value : undefined;
  }

  isFalse(id: number): boolean {
    return this.fields.get(id)?.type === FALSE;
  }

  setText(id: number, text: string): void {
    this.fields.set(id, { type: BINARY, value: Buffer.from(text) });
  }

  setStructs(id: number, items: readonly Struct[]): void {
    this.fields.set(id, { type: LIST, value: { type: STRUCT, items } });
  }

  delete(...ids: number[]): void {
    for (const id of ids) this.fields.delete(id);
  }
}

/** Reads the struct at the start of `bytes`, or only as far as its field `lastId`. */
export function readStruct(bytes: Buffer, lastId = Number.POSITIVE_INFINITY): { struct: Struct; length: number } {
  let at = 0;
  const byte = (): number => bytes.readUInt8(at++);
  const unsigned = (): bigint => {
    for (let [value, shift] = [0n, 0n]; shift < 70n; shift += 7n) {
      const next = byte();
      value |= BigInt(next & 0x7f) << shift;
      if (next < 0x80) return value;
    }
    throw new RangeError('A number is too long.');
  };
  const signed = (zigzag = unsigned()): bigint => (zigzag >> 1n) ^ -(zigzag & 1n);
  const take = (length: number): Uint8Array => {
    at += length;
    return bytes.subarray(at - length, at);
  };
  const value = (type: number): Value => {
    if (type === TRUE || type === FALSE || type === BYTE) return byte();
    if (type === I16 || type === I32 || type === I64) return signed();
    if (type === DOUBLE || type === BINARY) return take(type === DOUBLE ? 8 : Number(unsigned()));
    if (type === STRUCT) return struct(Number.POSITIVE_INFINITY);
    if (type !== LIST && type !== SET) throw new RangeError('A field has an unknown type.');
    const head = byte();
    const items: Value[] = [];
    for (let left = head >> 4 < 15 ? head >> 4 : Number(unsigned()); left > 0; left--) items.push(value(head & 15));
    return { type: head & 15, items };
  };
  const struct = (until: number): Struct => {
    const found = new Struct();
    for (let [id, head] = [0, byte()]; head !== 0; head = byte()) {
      id = head >> 4 ? id + (head >> 4) : Number(signed());
      if (id > until) break;
      const type = head & 15;
      found.fields.set(id, { type, value: type === TRUE || type === FALSE ? 0 : value(type) });
    }
    return found;
  };
  return { struct: struct(lastId), length: at };
}

export function writeStruct(root: Struct): Buffer {
  const bytes: number[] = [];
  const unsigned = (number: bigint): void => {
    let rest = number;
    for (; rest > 0x7fn; rest >>= 7n) bytes.push(Number(rest & 0x7fn) | 0x80);
    bytes.push(Number(rest));
  };
  const signed = (number: bigint): void => unsigned((number << 1n) ^ (number >> 63n));
  const write = (type: number, value: Value): void => {
    if (typeof value === 'number') bytes.push(value);
    else if (typeof value === 'bigint') signed(value);
    else if (value instanceof Struct) struct(value);
    else if (value instanceof Uint8Array) {
      if (type === BINARY) unsigned(BigInt(value.length));
      for (const byte of value) bytes.push(byte);
    } else {
      bytes.push((Math.min(value.items.length, 15) << 4) | value.type);
      if (value.items.length >= 15) unsigned(BigInt(value.items.length));
      for (const item of value.items) write(value.type, item);
    }
  };
  const struct = ({ fields }: Struct): void => {
    let last = 0;
    for (const [id, { type, value }] of [...fields].sort(([a], [b]) => a - b)) {
      const isNear = id > last && id - last < 16;
      bytes.push(isNear ? ((id - last) << 4) | type : type);
      if (!isNear) signed(BigInt(id));
      if (type !== TRUE && type !== FALSE) write(type, value);
      last = id;
    }
    bytes.push(0);
  };
  struct(root);
  return Buffer.from(bytes);
}
