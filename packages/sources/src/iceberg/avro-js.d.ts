// What we use of Apache's library, which has no declarations. Its main module needs a package that it does not depend on.
declare module 'avro-js/lib/schemas.js' {
  export interface Tap {
    pos: number;
    isValid(): boolean;
  }

  export interface Type {
    /** The offset is -1 if the bytes end first. */
    decode(bytes: Buffer, offset: number): { value: unknown; offset: number };
    _read(tap: Tap): unknown;
  }

  const avro: {
    createType(schema: unknown, options?: { registry: Record<string, Type> }): Type;
    types: { LongType: { using(methods: Record<string, (...values: never[]) => unknown>): Type } };
  };
  export default avro;
}
