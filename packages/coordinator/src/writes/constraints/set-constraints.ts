import { checksOf, hasSegments, isConstraint, tablesIn } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { bodiesOf, type TableName, tableNameOfParts } from '@colonnade/sql';
import { schemasToSearch } from '../../names/lookup.ts';
import type { NameContext } from '../../session/contexts.ts';
import type { Descriptor } from '../../statements/descriptor.ts';
import { constraintId } from './deferral.ts';
import { checkDeferred } from './deferred.ts';

interface SetConstraints {
  readonly kind: 'setConstraints';
  /** None means ALL. */
  readonly names: readonly TableName[];
  readonly deferred: boolean;
}

declare module '@colonnade/sql' {
  interface AddedStatements {
    readonly setConstraints: SetConstraints;
  }
}

export const setConstraints: Descriptor<SetConstraints> = {
  read: {
    ConstraintsSetStmt: ({ constraints, deferred = false }) => ({
      kind: 'setConstraints',
      names: bodiesOf(constraints, 'RangeVar').map(({ catalogname, schemaname, relname }) =>
        tableNameOfParts([catalogname, schemaname, relname].filter((part) => part !== undefined)),
      ),
      deferred,
    }),
  },
  writes: false,
  async control({ session, notices, context }, { names, deferred }) {
    const found = names.length > 0 ? await context() : undefined;
    const ids = found ? names.flatMap((name) => constraintsNamed(found, name, deferred)) : [];
    if (!session.block) {
      notices.push('SET CONSTRAINTS can only be used in transaction blocks');
      return { tag: 'SET CONSTRAINTS' };
    }
    const before = session.settings.deferred;
    const named = { ...before?.named, ...Object.fromEntries(ids.map((id) => [id, deferred])) };
    const choices = names.length > 0 ? { ...before, named } : { all: deferred };
    session.change((settings) => ({ ...settings, deferred: choices }), true);
    if (!deferred && session.block.transaction) await checkDeferred(await context(), false);
    return { tag: 'SET CONSTRAINTS' };
  },
};

/** All those of that name in the first schema that has any. */
function constraintsNamed(context: NameContext, name: TableName, deferring: boolean): string[] {
  for (const schema of schemasToSearch(context, name)) {
    const found = tablesIn(context.state, [schema.id]).flatMap((table) =>
      [...checksOf(table), ...(hasSegments(table) ? [...table.indexes.filter(isConstraint), ...table.references] : [])]
        .filter((constraint) => constraint.name === name.name)
        .map((constraint) => ({ table, deferrable: 'deferral' in constraint && constraint.deferral })),
    );
    if (deferring && found.some(({ deferrable }) => !deferrable))
      throw new ColonnadeError('42809', `constraint "${name.name}" is not deferrable`);
    if (found.length > 0) return found.map(({ table }) => constraintId(table, name.name));
  }
  throw new ColonnadeError('42704', `constraint "${name.name}" does not exist`);
}
