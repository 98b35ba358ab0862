import { quoteIdentifier } from '@colonnade/sql';
import type { Descriptor } from '../statements/descriptor.ts';
import type { Feature } from '../statements/features.ts';
import { fieldsOfRows, type StatementOf } from '../statements/result.ts';
import { insert, insertFields, planInsert } from './insert.ts';
import { truncate } from './truncate.ts';
import { bindChange, planChange } from './update-delete.ts';

const headingOf = (verb: string, { table }: StatementOf<'insert' | 'update' | 'delete'>): string =>
  `${verb} ${quoteIdentifier(table.name)}, given the rows of this plan`;

function change(verb: string): Descriptor<StatementOf<'update' | 'delete'>> {
  return {
    writes: true,
    traffic: 'write',
    bind: (context, statement, binding) => fieldsOfRows(bindChange(context, statement, binding).changes.returning),
    explain: (context, statement) => ({ ...planChange(context, statement), heading: headingOf(verb, statement) }),
    run: (context, statement) => planChange(context, statement).run(),
  };
}

export const writes: Feature = {
  statements: {
    insert: {
      writes: true,
      traffic: 'write',
      bind: insertFields,
      explain: (context, statement) => ({
        ...planInsert(context, statement),
        heading: headingOf('Insert into', statement),
      }),
      run: insert,
    },
    update: change('Update'),
    delete: change('Delete from'),
    truncate: { writes: true, run: truncate },
  },
};
