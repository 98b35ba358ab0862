import { ColonnadeError, checkFormat } from '@colonnade/protocol';
import { z } from 'zod';
import { type Infer, storedNameOf } from './fields.ts';
import { type Change, type Fields, isFields, type Rule, rewriter } from './rewriter.ts';

/** Compiled, a check is many times faster. But to compile takes longer than a few checks do. */
const CHECKS_BEFORE_COMPILING = 100;

const TO_STORED = renaming('to stored');
const FROM_STORED = renaming('from stored');

/**
 * Takes a record between the code and its stored JSON, and checks it both ways, so that nothing is written that could
 * not be read. zod only checks: a record keeps the order of its fields, and any that are not declared.
 */
export class Codec<S extends z.ZodType> {
  readonly schema: S;
  readonly #toStored: Change<void> | undefined;
  readonly #fromStored: Change<void> | undefined;
  readonly #usual: z.ZodType | undefined;
  #compiled: z.ZodType | undefined;
  #checks = 0;

  /** `usual` is a small schema that most records fit, and none that `schema` refuses. */
  constructor(schema: S, usual?: z.ZodType) {
    this.schema = schema;
    this.#usual = usual;
    this.#toStored = rewriter(schema, TO_STORED);
    this.#fromStored = rewriter(schema, FROM_STORED);
  }

  /** `what` names it in an error. */
  read(what: string, stored: unknown): Infer<S> {
    const record = this.#fromStored ? this.#fromStored(stored) : stored;
    if (this.#fits(record)) return record as Infer<S>;
    throw new ColonnadeError('XX001', `${what} is not as its format declares`, { detail: this.#faultOf(record) });
  }

  stored(record: Infer<S>): unknown {
    if (this.#fits(record)) return this.#toStored ? this.#toStored(record) : record;
    throw new ColonnadeError('XX000', 'a record is not as its format declares, and was not stored', {
      detail: this.#faultOf(record),
    });
  }

  #fits(record: unknown): boolean {
    if (this.#usual && ++this.#checks === CHECKS_BEFORE_COMPILING) this.#compiled = z.compile(this.#usual);
    return (this.#compiled && z.validate(this.#compiled, record)) || z.validate(this.schema, record);
  }

  /** It quotes no value, as that may be a secret. */
  #faultOf(record: unknown): string {
    const [issue] = this.schema.safeParse(record).error?.issues ?? [];
    return `At ${issue?.path.join('.') || 'its top'}: ${issue?.message}.`;
  }
}

/** A record whose text begins with the version of its format. One schema reads that version and every earlier one. */
export class Format<S extends z.ZodObject> extends Codec<S> {
  readonly version: number;

  constructor(version: number, schema: S, usual?: z.ZodType) {
    super(schema, usual);
    this.version = version;
  }

  encode(record: Infer<S>): string {
    return JSON.stringify({ format: this.version, ...(this.stored(record) as Fields) });
  }

  decode(nameOf: (stored: Fields) => string, text: string): Infer<S> {
    const { format, ...stored }: Fields = JSON.parse(text) ?? {};
    const what = nameOf(stored);
    if (typeof format !== 'number') throw new ColonnadeError('XX001', `${what} has no format version`);
    checkFormat(what, format, this.version);
    return this.read(what, stored);
  }
}

function renaming(direction: 'to stored' | 'from stored'): Rule<void> {
  return (schema, within) => {
    const pairs = Object.entries<z.ZodType>(schema instanceof z.ZodObject ? schema.shape : {})
      .map(([name, field]): [string, string] => [name, storedNameOf(name, field)])
      .filter(([name, stored]) => name !== stored);
    if (pairs.length === 0) return within;
    const names = new Map(direction === 'to stored' ? pairs : pairs.map(([name, stored]) => [stored, name]));
    const rename = (value: unknown): unknown => {
      if (!isFields(value)) return value;
      const renamed: Fields = {};
      for (const name in value) renamed[names.get(name) ?? name] = value[name];
      return renamed;
    };
    if (!within) return rename;
    return direction === 'to stored' ? (value) => rename(within(value)) : (value) => within(rename(value));
  };
}
