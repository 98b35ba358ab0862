// The type here for one of the publisher's.
import { type MirroredType, type Typed, typeName } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { typeOfPostgres } from '@colonnade/sources';
import { elementOf, lacksLength, quoteIdentifier } from '@colonnade/sql';
import type { Definer } from './definer.ts';

type Types = readonly MirroredType[];

/** What is left of a type without its domains and its array. */
function baseOf(types: Types, typed: Typed): Typed & { readonly arrays: number } {
  const own = types.find(({ id }) => id === typed.type);
  if (own?.kind !== 'domain' && own?.kind !== 'array') return { ...typed, arrays: 0 };
  const part = present(own.parts[0]);
  const base = baseOf(types, own.kind === 'array' ? { ...part, modifier: typed.modifier } : part);
  return { ...base, arrays: base.arrays + Number(own.kind === 'array') };
}

/** Whether it is `numeric(p, s)` or an array of that, which have no NaN here. */
export function lacksNaN(types: Types, typed: Typed): boolean {
  const { type, modifier } = baseOf(types, typed);
  const ours = typeOfPostgres(type, modifier);
  return ours !== undefined && elementOf(ours).kind === 'decimal';
}

export class ColumnTypes {
  /** It grows as types are made. */
  readonly types: MirroredType[] = [];
  readonly #definer: Definer;

  constructor(definer: Definer) {
    this.#definer = definer;
  }

  /** Without domains. There is none if only text can hold its values. */
  baseName(typed: Typed, widened = false): string | undefined {
    const { type, modifier, arrays } = baseOf(this.types, typed);
    const own = this.types.find(({ id }) => id === type);
    const ours = own ? undefined : typeOfPostgres(type, widened ? -1 : modifier);
    if (arrays + Number(ours?.kind === 'array') > 1) return undefined;
    const builtin = ours && !lacksLength(elementOf(ours)) ? typeName(ours) : undefined;
    const name = own ? this.#ownName(own) : builtin;
    return name && `${name}${'[]'.repeat(arrays)}`;
  }

  /** The type and the collation, as a column declares them. `note` says what has been given up. */
  declare(typed: Typed, widened = false): { type: string; collate: string; note: string | undefined } {
    const own = this.types.find(({ id }) => id === typed.type);
    const domain = own?.kind === 'domain' && !widened ? this.#ownName(own) : undefined;
    const base = this.baseName(typed, widened);
    if (!base) return { type: 'text', collate: '', note: 'is text, as Colonnade lacks its type' };
    const type = domain ?? base;
    const { collation } = typed;
    if (collation === undefined)
      return { type, collate: '', note: widened ? 'has no precision, so that it can hold NaN' : undefined };
    const collate = ` COLLATE ${quoteIdentifier(collation)}`;
    if (this.#definer.accepts(`NULL::${base}${collate} IS NULL`)) return { type, collate, note: undefined };
    return { type, collate: '', note: `lacks the collation "${collation}"` };
  }

  #ownName({ kind, name, target }: MirroredType): string | undefined {
    if (kind === 'opaque' && name === 'citext') return name;
    return target === undefined ? undefined : this.#definer.sqlName(target);
  }
}
