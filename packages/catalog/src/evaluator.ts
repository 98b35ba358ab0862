// Only the kernel knows what a value means. The pure packages ask it through this, which neither waits nor reads a table.
import { present } from '@colonnade/protocol';
import type { SqlType } from './types.ts';
import type { Value } from './values.ts';

/** One overload of a function in kernel/native/functions. Types have the names that the kernel's SQL gives them. */
export interface KernelFunction {
  readonly type: string;
  /** Fails as the function does in a query. If `type` is a list, the result is an array of values. */
  readonly call: (...values: Value[]) => Value;
}

export interface Evaluator {
  findFunction(name: string, types: readonly string[]): KernelFunction | undefined;
  /** The 64 bits of each key's slot hash. */
  hashKeys(types: readonly SqlType[], keys: readonly (readonly Value[])[]): bigint[];
}

let given: Evaluator | undefined;

/** A program calls this once, before it reads, prints or plans anything with a constant in it. */
export function useEvaluator(evaluator: Evaluator): void {
  given = evaluator;
}

export const evaluator = (): Evaluator => present(given, 'the evaluator');
