import type { SqlType, Value } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { Call, Expression } from '../plan/expression.ts';
import type { Environment } from './environment.ts';
import type { Pushdown } from './pushdown.ts';
import { isOperatorName, parseSignature, type Signature } from './signature.ts';

/** `colonnade` is the public SQL that a remote cluster reads. */
export type Dialect = 'kernel' | 'colonnade';

/**
 * SQL that can stand as an operand, with holes: `$1` is the first argument, `$2*` the list of those from the second on,
 * and `$T` the call's type. In the kernel's dialect an argument may be used twice, or within a lambda as `@1`: it is
 * still computed once. A template never holds users' text.
 */
export type Template = string;

/** Undefined where the dialect cannot compute the call exactly. */
export type Rendering = Template | undefined | ((call: Call) => Template | undefined);

/** Lets an entry of the table be written in terms of others. */
export interface Builder {
  readonly environment: Environment;
  call(name: string, ...args: Expression[]): Expression;
  cast(expression: Expression, type: SqlType): Expression;
}

export interface Behaviour extends Partial<Record<Dialect, Rendering>>, Pushdown {
  /** Where the signature's result type is not the whole story. */
  readonly type?: (...args: Expression[]) => SqlType;
  /** What a call means. An entry that has this never appears in a plan. */
  readonly expand?: (build: Builder, ...args: Expression[]) => Expression;
  /**
   * A call on constants is folded by its `kernel` SQL, if that has only native functions. This is SQL of that kind for one
   * that has not. It may depend only on the call's types, and is used however long the constants are.
   */
  readonly formula?: (call: Call) => Template | undefined;
  /** Short arguments can keep it busy, so only a query computes it. */
  readonly slow?: boolean;
  /** The value for constant arguments, for logic that needs no knowledge of a type. A strict call's are not NULL. */
  readonly fold?: (call: Call, ...values: NonNullable<Value>[]) => Value | undefined;
  readonly volatile?: boolean;
  /** A NULL argument need not give NULL. */
  readonly takesNull?: boolean;
  /** An untyped constant that is passed as `any` stays untyped, and does not become text. */
  readonly takesUnknown?: boolean;
  /** A parameter such as `text[]` is given the array as it is, and not only its elements. An `anyarray` always is. */
  readonly takesShapes?: boolean;
  /** No argument makes it fail. */
  readonly safe?: boolean | ((call: Call) => boolean);
  /** It is passed the session's time zone as one more argument. */
  readonly zoned?: boolean;
  /** Users cannot call it. */
  readonly internal?: boolean;
  /** What calls name it by. The signature, unless the key is one that rules look for. */
  readonly key?: string;
  /** The key of the entry that stands for it under COLLATE "C". */
  readonly asciiKey?: string;
  /** Likewise under a locale. That one is passed the language as one more argument. */
  readonly localeKey?: string | undefined;
  /** For a set that the kernel can stream from a table function, and need not build as a list. */
  readonly stream?: Template;
}

export interface Definition extends Signature, Behaviour {
  readonly key: string;
}

function publicSyntax({ name, parameters }: Signature): Template {
  if (!isOperatorName(name)) return `"${name}"($1*)`;
  return parameters.length === 1 ? `(${name} $1)` : `($1 ${name} $2)`;
}

/** By default the kernel runs the native function `pg_<name>`, and a remote cluster is sent the call as written. */
export function define(text: string, behaviour: Behaviour = {}): Definition {
  const signature = parseSignature(text);
  return {
    ...signature,
    key: text,
    kernel: `pg_${signature.name}($1*)`,
    colonnade: behaviour.internal || behaviour.zoned ? undefined : publicSyntax(signature),
    ...behaviour,
  };
}

/** Another name for a function, or a form of it whose last arguments have defaults. */
export function alias(text: string, target: string, ...defaults: Expression[]): Definition {
  return define(text, { expand: (build, ...args) => build.call(target, ...args, ...defaults) });
}

export function render(definition: Definition, call: Call, dialect: Dialect): Template | undefined {
  const rendering = definition[dialect];
  return typeof rendering === 'function' ? rendering(call) : rendering;
}

export function argumentType(call: { readonly args: readonly Expression[] }, position: number): SqlType {
  return present(call.args[position], 'an argument').type;
}
