// Catalog objects name each other by id, and a restored object gets a new one.
import { z } from 'zod';
import { objectId } from './fields.ts';
import { type Fields, type Rule, rewriter } from './rewriter.ts';

export interface Renumbering {
  idFor(id: number): number;
  /** An item of a list that names such an object, as a grant names its role, is left out. */
  isAbsent(id: number): boolean;
}

export function renumber<T>(schema: z.ZodType, record: T, renumbering: Renumbering): T {
  return (rewriter(schema, renumbered)?.(record, renumbering) ?? record) as T;
}

export function idsIn(schema: z.ZodType, record: unknown): number[] {
  const ids: number[] = [];
  renumber(schema, record, { idFor: (id) => ids.push(id), isAbsent: () => false });
  return ids;
}

const renumbered: Rule<Renumbering> = (schema, within) => {
  if (isId(schema)) return (id, renumbering) => renumbering.idFor(id as number);
  if (!within || !(schema instanceof z.ZodArray)) return within;
  const { element } = schema;
  const shape: z.core.$ZodShape = element instanceof z.ZodObject ? element.shape : {};
  const fields = Object.entries(shape).flatMap(([name, field]) =>
    isId(field instanceof z.ZodOptional ? field.unwrap() : field) ? [name] : [],
  );
  const ownIds = (item: unknown): unknown[] => (isId(element) ? [item] : fields.map((name) => (item as Fields)[name]));
  return (items, renumbering) =>
    within(
      (items as unknown[]).filter((item) => !ownIds(item).some((id) => renumbering.isAbsent(id as number))),
      renumbering,
    );
};

/** A field that is `storedAs` another name is a clone, which has the same definition. */
export function isId(schema: z.core.$ZodType): boolean {
  return schema._zod.def === objectId._zod.def;
}
