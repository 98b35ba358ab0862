// What stored records are declared with, besides zod. docs/formats.md lists every record.
import { z } from 'zod';

type Immutable<T> = T extends object ? { readonly [Key in keyof T]: Immutable<T[Key]> } : T;

/** The type of a record, as the code has it. */
export type Infer<S extends z.ZodType> = Immutable<z.infer<S>>;

export const text = z.string();
export const flag = z.boolean();
/** It is finite, as JSON has no other. */
export const number = z.number();

/** The id of a catalog object, from the counter of object ids. A restore gives it a new one, and leaves a `number` alone. */
export const objectId = z.number();

export function byNumber<S extends z.ZodType>(value: S): z.ZodType<Record<number, z.infer<S>>> {
  return z.record(text, value);
}

/** A union whose options are worked out, so that its type must be given. */
export function oneOf<T>(tag: string, options: readonly z.ZodObject[]): z.ZodType<T> & z.core.$ZodTypeDiscriminable {
  return z.discriminatedUnion(tag, options as [z.ZodObject]) as never;
}

const storedNames = z.registry<{ name: string }>();

/** For a field that has been renamed in the code. It keeps this name on disk. */
export function storedAs<S extends z.ZodType>(name: string, field: S): S {
  const renamed = field.clone();
  storedNames.add(renamed as z.ZodType, { name });
  return renamed;
}

export function storedNameOf(name: string, field: z.core.$ZodType): string {
  return storedNames.get(field)?.name ?? name;
}
