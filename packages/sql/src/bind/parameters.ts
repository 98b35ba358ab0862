import { type SqlType, TEXT } from '@colonnade/catalog';
import type { Steps } from '@colonnade/protocol';
import { baseType, elementOf } from '../functions/types/categories.ts';
import { checkLimit } from '../limits.ts';
import type { TypeCatalog } from '../parse/defined-types.ts';
import { Outline, TOKENS_A_STEP } from '../parse/outline.ts';
import { parameterTypeName, parseTypeName } from '../parse/types.ts';
import type { BindContext } from './context.ts';

type Parameters = BindContext['parameters'];

/**
 * Finds the types of a statement's parameters by binding it with NULL for each. `declared` has the names of those that
 * are known, and '' for the others. A parameter has the first type that a use of it asks for, or else text.
 */
export function* inferParameters<Bound>(
  text: string,
  declared: readonly string[],
  bind: (parameters: Parameters) => Steps<Bound>,
  catalog?: TypeCatalog,
): Steps<{ types: SqlType[]; bound: Bound }> {
  const names = Array.from(
    { length: Math.max(declared.length, yield* highestParameter(text)) },
    (_, at) => declared[at] ?? '',
  );
  const found = names.map((name) => (name === '' ? undefined : parseTypeName(name, catalog)));
  if (names.includes('')) {
    const note = (at: number) => (asked: SqlType) => {
      found[at] ??= asked.domain || elementOf(asked).domain ? asked : baseType(asked);
    };
    yield* bind(names.map((type, at) => ({ type, onTyped: type === '' ? note(at) : undefined })));
  }
  const types = found.map((type) => type ?? TEXT);
  return { types, bound: yield* bind(types.map((type) => ({ type: parameterTypeName(type) }))) };
}

function* highestParameter(text: string): Steps<number> {
  let highest = 0;
  const outline = new Outline(text.includes('$') ? text : '');
  for (let first = outline.next(); first !== undefined; first = outline.next()) {
    if (outline.count % TOKENS_A_STEP === 0) yield;
    if (first === '$') highest = Math.max(highest, Number(outline.token.slice(1)) || 0);
  }
  checkLimit('parameters', highest);
  return highest;
}
