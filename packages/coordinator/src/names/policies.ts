// Which of a table's policies apply to a role and a command.
import {
  findObject,
  PUBLIC_ROLE,
  policiesOf,
  type Rights,
  type RowPolicy,
  requiredBy,
  type StoredQuery,
  type Table,
} from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { PolicyCondition, RowPolicies } from '@colonnade/sql';
import type { NameContext } from '../session/contexts.ts';
import { schemaOf } from './lookup.ts';

type Command = Exclude<RowPolicy['command'], 'all'>;
type NamesIn = (query: StoredQuery) => PolicyCondition['names'];

export const refusesPolicies = ({ settings }: NameContext): boolean => settings.others?.get('row_security') === 'off';

/** For a role that is under them. Like grants, they are the latest, even in a transaction whose snapshot is older. */
export class TablePolicies {
  readonly #context: NameContext;
  readonly #table: Table;
  readonly #rights: Rights;
  readonly #namesIn: NamesIn;

  constructor(context: NameContext, table: Table, rights: Rights, namesIn: NamesIn) {
    this.#context = context;
    this.#table = table;
    this.#rights = rights;
    this.#namesIn = namesIn;
  }

  /** What a stored row must pass for the command to reach it. One that `isRead` must pass those of SELECT too. */
  existing(command: Command, isRead = false): RowPolicies {
    return this.#policies(command, 'using', isRead);
  }

  /** The same for a row that the command writes. */
  written(command: 'insert' | 'update', isRead: boolean): RowPolicies {
    return this.#policies(command, 'check', isRead);
  }

  #policies(command: Command, clause: 'using' | 'check', isRead: boolean): RowPolicies {
    const { id, name } = this.#table;
    if (refusesPolicies(this.#context))
      throw new ColonnadeError('42501', `query would be affected by row-level security policy for table "${name}"`);
    const tests = [...this.#tests(command, clause), ...(isRead ? this.#tests('select', 'using') : [])];
    return { table: { id, schema: schemaOf(this.#context, this.#table).name, name }, tests };
  }

  #tests(command: Command, clause: 'using' | 'check'): RowPolicies['tests'] {
    const { authority, state } = this.#context;
    const { id } = this.#table;
    const conditions = policiesOf(authority.tables.has(id) ? authority : state, id)
      .filter((policy) => policy.command === command || policy.command === 'all')
      .filter(({ roles }) => roles.some((role) => role === PUBLIC_ROLE || this.#rights.actsAs(role)))
      .sort((a, b) => (a.name < b.name ? -1 : 1))
      .flatMap((policy) => {
        const query = policy[clause] ?? policy.using;
        return query ? [{ policy, condition: this.#condition(policy, query) }] : [];
      });
    return [
      { anyOf: conditions.flatMap(({ policy, condition }) => (policy.restrictive ? [] : condition)) },
      ...conditions.flatMap(({ policy, condition }) =>
        policy.restrictive ? { name: policy.name, anyOf: [condition] } : [],
      ),
    ];
  }

  #condition(policy: RowPolicy, query: StoredQuery): PolicyCondition {
    if (!this.#canBeBound(policy, query)) {
      throw new ColonnadeError('40001', `policy "${policy.name}" reads what this snapshot does not have`, {
        hint: 'Run the transaction again.',
      });
    }
    const { columns } = this.#table;
    const reads = present(query.uses[0]).columns.map(({ id, name }) => ({
      name,
      position: columns.findIndex((column) => column.id === id),
    }));
    return { sql: query.sql, timeZone: query.timeZone, types: query.types, reads, names: this.#namesIn(query) };
  }

  #canBeBound(policy: RowPolicy, { uses }: StoredQuery): boolean {
    const { state } = this.#context;
    const has = (table: number, column: number): boolean =>
      (table === this.#table.id ? this.#table : state.tables.get(table))?.columns.some(({ id }) => id === column) ??
      false;
    return (
      requiredBy({ collection: 'rowPolicies', object: policy }).every((id) => findObject(state, id)) &&
      uses.every(({ table, columns }) => columns.every(({ id, read }) => !read || has(table, id)))
    );
  }
}
