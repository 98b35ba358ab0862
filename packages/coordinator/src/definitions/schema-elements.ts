import { Rights, type Schema } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { parseStatement, type Statement } from '@colonnade/sql';
import { searchPathNames } from '../names/search-path.ts';
import type { StatementContext } from '../session/contexts.ts';
import type { Descriptors } from '../statements/descriptor.ts';

/** PostgreSQL's order, whatever the statement's. */
const ORDER: readonly Statement['kind'][] = ['createSequence', 'createTable', 'createView', 'createIndex', 'grant'];

/** Runs the statements within CREATE SCHEMA as the schema's owner, with the schema first on the search path. */
export async function createElements(
  context: StatementContext,
  schema: Schema,
  texts: readonly string[],
  others: Descriptors,
): Promise<void> {
  const statements = texts.map((text) => parseStatement(text, others.readers));
  const owner = present(context.state.roles.get(schema.owner));
  const settings = { ...context.settings, searchPath: [schema.name, ...searchPathNames(context)] };
  for (const statement of statements.toSorted((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind))) {
    const named =
      statement.kind === 'createSequence' ? statement.name : 'table' in statement ? statement.table : undefined;
    if ((named?.schema ?? schema.name) !== schema.name)
      throw new ColonnadeError(
        '42P15',
        `CREATE specifies a schema (${named?.schema}) different from the one being created`,
      );
    const rights = new Rights(context.state, owner);
    const within: StatementContext = Object.assign(Object.create(context), { settings, owner, actor: owner, rights });
    const descriptor = others.descriptorOf(statement);
    if ('run' in descriptor) await descriptor.run(within, statement, others);
  }
}
