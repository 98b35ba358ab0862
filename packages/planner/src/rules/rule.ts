import type { Plan } from '@colonnade/sql';
import type { Planning } from '../planning.ts';

/** Gives a plan with the same rows and columns, or undefined where it does not apply. */
export type Rule<Operator extends Plan> = (operator: Operator, planning: Planning) => Plan | undefined;
