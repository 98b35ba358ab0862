import type { Deferral, ReferentialAction } from '@colonnade/catalog';
import type { Constraint } from './objects.ts';

/** Each with its letter in `pg_constraint`. */
export const ACTIONS: Readonly<Record<ReferentialAction | 'none', { readonly letter: string; readonly sql: string }>> =
  {
    none: { letter: 'a', sql: 'NO ACTION' },
    restrict: { letter: 'r', sql: 'RESTRICT' },
    cascade: { letter: 'c', sql: 'CASCADE' },
    setNull: { letter: 'n', sql: 'SET NULL' },
    setDefault: { letter: 'd', sql: 'SET DEFAULT' },
  };

export function deferralOf(constraint: Constraint | undefined): Deferral | undefined {
  if (!constraint || constraint.kind === 'check') return undefined;
  return (constraint.kind === 'reference' ? constraint.reference : constraint.key.index).deferral;
}

export function isEnforced(constraint: Constraint | undefined): boolean {
  return constraint?.kind !== 'reference' || constraint.reference.enforced === true;
}

export function isValid(constraint: Constraint | undefined): boolean {
  if (constraint?.kind === 'check') return !constraint.check.notValid;
  return isEnforced(constraint) && !(constraint?.kind === 'reference' && constraint.reference.notValid);
}

/** What ends its definition. */
export function attributesOf(constraint: Constraint): string {
  const deferral = deferralOf(constraint);
  const words = [
    deferral && ' DEFERRABLE',
    deferral === 'deferred' && ' INITIALLY DEFERRED',
    isEnforced(constraint) ? !isValid(constraint) && ' NOT VALID' : ' NOT ENFORCED',
  ];
  return words.filter(Boolean).join('');
}
