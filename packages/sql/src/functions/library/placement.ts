// What the planner asks of a row in order to choose where it goes.
import type { Definition } from '../definition.ts';
import { kernelType } from '../types/kernel-type.ts';
import { construct } from './logic.ts';

export const PLACEMENT: readonly Definition[] = [
  // A list such as '3,10-20', and then the parts of a key. It is never NULL.
  construct('in hash slots', undefined, {
    takesNull: true,
    kernel: ({ args }) => `colonnade_in_slots(${args.map(({ type }, at) => `$${at + 1}::${kernelType(type)}`)})`,
  }),
  // A random smallint where its argument is true, and otherwise NULL.
  construct('salt', undefined, {
    takesNull: true,
    volatile: true,
    kernel: '(CASE WHEN $1 THEN (random() * 32767)::SMALLINT END)',
  }),
];
