import type { ScalarType, SqlType } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';

/**
 * All the `anyelement`s and the elements of the `anyarray`s of one call are brought to one type. Beside an
 * `anyrange`, they must already have the type of its bounds.
 */
export type Pseudotype = 'any' | 'anynonarray' | 'anyelement' | 'anyarray' | 'anyrange' | 'anyenum';

/** `numeric` stands for `decimal` too, and `text` for `varchar` and `char`: such arguments keep their types. */
export type Parameter = SqlType | Pseudotype;

export interface Signature {
  /** As written in the table: `name(type, type...): type`, with `setof` before the type of a set. */
  readonly signature: string;
  readonly name: string;
  readonly parameters: readonly Parameter[];
  /** The last parameter may repeat. */
  readonly variadic: boolean;
  readonly returns: Parameter;
  readonly returnsSet: boolean;
}

function parameterOf(name: string): Parameter {
  if (name.startsWith('any')) return name as Pseudotype;
  const element = { kind: name.replace('[]', '') } as ScalarType;
  return name.endsWith('[]') ? { kind: 'array', element } : element;
}

export function parseSignature(signature: string): Signature {
  const match = /^(.+)\((.*?)(\.\.\.)?\): (setof )?(\S+)$/.exec(signature);
  const [, name = '', parameters = '', dots, setof, returns = ''] = present(match, `the signature ${signature}`);
  return {
    signature,
    name,
    parameters: parameters === '' ? [] : parameters.split(', ').map(parameterOf),
    variadic: dots !== undefined,
    returns: parameterOf(returns),
    returnsSet: setof !== undefined,
  };
}

export function parameterAt({ parameters }: Signature, position: number): Parameter {
  return present(parameters[Math.min(position, parameters.length - 1)]);
}

export const isOperatorName = (name: string): boolean => /^[-+*/<>=~!@#%^&|`?]+$/.test(name);

export const isPolymorphic = (parameter: Parameter): boolean =>
  parameter === 'anyelement' || parameter === 'anyarray' || parameter === 'anyrange';
