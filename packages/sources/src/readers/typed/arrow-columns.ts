// The Arrow columns that the kernel's importer would refuse or round go to it in another type.
import { JSON_TYPE, MAX_DECIMAL_PRECISION, type ScalarType, type SqlType, TEXT } from '@colonnade/catalog';
import { type Data, DataType, Field, Int64, LargeList, List, makeBuilder, TimeUnit, Utf8 } from 'apache-arrow';
import { decimalPrinter, isList, jsonPrinter, type Printer } from './arrow-json.ts';
import { eachOf, type TypedField } from './typed-source.ts';

export interface Conversion {
  readonly type: DataType;
  convert(data: Data): Data;
  /** What the converted values, in the kernel's column `spelled`, stand for. */
  describe(spelled: string): Omit<TypedField, 'name'>;
}

const isWide = (type: DataType): boolean =>
  DataType.isDecimal(type) && (type.precision > MAX_DECIMAL_PRECISION || type.scale < 0 || type.scale > type.precision);
const isNested = (type: DataType): boolean => isList(type) || DataType.isStruct(type) || DataType.isMap(type);

export function conversionOf(type: DataType): Conversion | undefined {
  if (isWide(type)) return printed(decimalPrinter, { type: TEXT, wide: true });
  const element: DataType = isList(type) ? type.children[0]?.type : type;
  if (isNested(element) || isWide(element)) return printed(jsonPrinter, { type: JSON_TYPE });
  const isTime = DataType.isTimestamp(element) || DataType.isTime(element) || DataType.isDuration(element);
  if (!isTime || element.unit !== TimeUnit.NANOSECOND) return undefined;
  return DataType.isFixedSizeList(type) ? printed(jsonPrinter, { type: JSON_TYPE }) : counted(type, element);
}

function printed(printerOf: (data: Data) => Printer, field: Pick<TypedField, 'type' | 'wide'>): Conversion {
  const type = new Utf8();
  return {
    type,
    convert(data) {
      const [print, builder] = [printerOf(data), makeBuilder({ type, nullValues: [null] })];
      for (let row = 0; row < data.length; row++) builder.append(data.getValid(row) ? print(row) : null);
      return builder.finish().flush();
    },
    describe: (spelled) => ({ ...field, spelled }),
  };
}

const FROM_MICROSECONDS = {
  timestamp: (count: string): string => `make_timestamp(${count})`,
  timestamptz: (count: string): string => `make_timestamptz(${count})`,
  time: (count: string): string => `TIME '00:00:00' + to_microseconds(${count})`,
  interval: (count: string): string => `to_microseconds(${count})`,
};

/** The same buffers, as bare counts of nanoseconds. */
function counted(whole: DataType, time: DataType): Conversion {
  const count = new Int64();
  const Lists = DataType.isLargeList(whole) ? LargeList : List;
  const type = whole === time ? count : new Lists(new Field('item', count, true));
  const zoned = DataType.isTimestamp(time) && time.timezone ? 'timestamptz' : 'timestamp';
  const kind = DataType.isDuration(time) ? 'interval' : DataType.isTime(time) ? 'time' : zoned;
  const element: ScalarType = { kind };
  const meant: SqlType = whole === time ? element : { kind: 'array', element };
  const retype = (data: Data, to: DataType): Data => {
    const children = data.children.map((child) => retype(child, count));
    return data.clone(to, data.offset, data.length, data.nullCount, data.buffers, children);
  };
  return {
    type,
    convert: (data) => retype(data, type),
    describe: (counts) => ({
      type: meant,
      nanoseconds: counts,
      spelled: eachOf(meant, counts, (each) => FROM_MICROSECONDS[kind](`${each} // 1000`)),
    }),
  };
}
