import type { Plan, Project } from '@colonnade/sql';
import { outputsOf } from '../analysis/columns.ts';
import { inline } from '../compose/inline.ts';
import { passesOn } from '../compose/operators.ts';

/** Makes two projects one, and removes one that changes nothing. */
export function mergeProjects({ input, items }: Project): Plan | undefined {
  if (items.every(passesOn) && items.length === outputsOf(input).size) return input;
  if (input.kind !== 'project') return undefined;
  const merged = items.flatMap(({ column, expression }) => {
    const inlined = inline(expression, input);
    return inlined ? [{ column, expression: inlined }] : [];
  });
  return merged.length === items.length ? { kind: 'project', input: input.input, items: merged } : undefined;
}
