import { type Child, checksOf, familyOf, hasSegments, indexesOf, isConstraint, put } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { TableChange } from '@colonnade/sql';
import type { WriteContext } from '../../session/contexts.ts';
import { redefine } from '../tables/redefine.ts';

/** VALIDATE CONSTRAINT and ALTER CONSTRAINT. */
export async function alterConstraint(
  context: WriteContext,
  table: Child,
  change: TableChange & { readonly kind: 'validateConstraint' | 'alterConstraint' },
  only: boolean,
): Promise<void> {
  const { name } = change;
  const validates = change.kind === 'validateConstraint';
  const reference = hasSegments(table) ? table.references.find((other) => other.name === name) : undefined;
  const check = checksOf(table).find((other) => other.name === name);
  const label = `constraint "${name}" of relation "${table.name}"`;
  if (reference && hasSegments(table)) {
    if (validates && !reference.enforced) throw new ColonnadeError('55000', `cannot validate NOT ENFORCED ${label}`);
    const changed = { ...reference, ...(validates ? { notValid: undefined } : { deferral: change.deferral }) };
    const references = table.references.map((other) => (other === reference ? changed : other));
    return context.transaction.add([put('tables', { ...table, references })]);
  }
  if (!check && !indexesOf(table).some((index) => isConstraint(index) && index.name === name))
    throw new ColonnadeError('42704', `${label} does not exist`);
  if (!check || !validates)
    throw new ColonnadeError('42809', `${label} is not a foreign key${validates ? ' or check' : ''} constraint`);
  if (!check.notValid) return;
  const family = check.noInherit ? [table] : (familyOf(context.state, table) as Child[]);
  if (only && family.length > 1) throw new ColonnadeError('42P16', 'constraint must be validated on child tables too');
  for (const member of family) {
    const checks = member.checks.map((other) => (other.name === name ? { ...other, notValid: undefined } : other));
    await redefine(context, member, { ...member, checks });
  }
}
