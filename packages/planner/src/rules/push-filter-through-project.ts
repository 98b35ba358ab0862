import type { Expression, Filter, Plan } from '@colonnade/sql';
import { conjunctsOf } from '../analysis/conditions.ts';
import { inline } from '../compose/inline.ts';
import { filtered } from '../compose/operators.ts';

/** Filters rows before anything is computed from them. */
export function pushFilterThroughProject({ input, condition }: Filter): Plan | undefined {
  if (input.kind !== 'project') return undefined;
  const [below, above]: [Expression[], Expression[]] = [[], []];
  for (const conjunct of conjunctsOf(condition)) {
    const inlined = inline(conjunct, input);
    if (inlined) below.push(inlined);
    else above.push(conjunct);
  }
  return below.length === 0 ? undefined : filtered({ ...input, input: filtered(input.input, below) }, above);
}
