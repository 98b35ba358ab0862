import { type BindContext, quoteIdentifier, type WriteStatement } from '@colonnade/sql';
import { bindContext } from '../names/relations.ts';
import type { WriteContext } from '../session/contexts.ts';
import type { Descriptor } from '../statements/descriptor.ts';
import type { Feature } from '../statements/features.ts';
import { fieldsOfRows } from '../statements/result.ts';
import { bindWrite } from './bind-write.ts';
import type { BoundWrite } from './bound-write.ts';
import { setConstraints } from './constraints/set-constraints.ts';
import { insert } from './insert.ts';
import { planForClient } from './returning.ts';
import { truncate } from './truncate.ts';
import { bindWritesInWith } from './writes-in-with.ts';

function write<S>(
  bind: (context: WriteContext, statement: S, binding: BindContext) => BoundWrite,
  heading: (statement: S) => string,
): Descriptor<S> {
  const plan = (context: WriteContext, statement: S) =>
    planForClient(context, bind(context, statement, bindContext(context)));
  return {
    writes: true,
    traffic: 'write',
    bind: (context, statement, binding) => fieldsOfRows(bind(context, statement, binding).returning),
    explain: (context, statement) => ({ ...plan(context, statement), heading: heading(statement) }),
    run: (context, statement) => plan(context, statement).run(),
  };
}

const ofTable = (verb: string): Descriptor<WriteStatement> =>
  write(bindWrite, ({ table }) => `${verb} ${quoteIdentifier(table.name)}, given the rows of this plan`);

export const writes: Feature = {
  statements: {
    insert: { ...ofTable('Insert into'), run: insert },
    update: ofTable('Update'),
    delete: ofTable('Delete from'),
    merge: ofTable('Merge into'),
    writesInWith: write(
      bindWritesInWith,
      () => 'The main statement, given the rows that the writes in its WITH return',
    ),
    truncate: { writes: true, run: truncate },
    setConstraints,
  },
};
