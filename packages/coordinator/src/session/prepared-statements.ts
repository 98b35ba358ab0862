import { postgresType, type SqlType } from '@colonnade/catalog';
import type { Field } from '@colonnade/kernel';
import { ColonnadeError } from '@colonnade/protocol';
import type { Statement } from '@colonnade/sql';

const MAX_STATEMENTS = 10_000;
const MAX_CHARACTERS = 32 * 2 ** 20;
/** What a parameter's or a column's type counts for. */
const TYPE_CHARACTERS = 16;

/** What a statement takes and gives. */
export interface Prepared {
  readonly parameters: SqlType[];
  /** Absent if it returns no rows. The size of a decimal that is computed from a parameter depends on its value. */
  readonly fields: Field[] | undefined;
}

/** Drivers prepare a statement again when an error names this routine. */
export const REVALIDATION = 'RevalidateCachedQuery';

export function checkSameTypes(promised: readonly Field[] | undefined, fields: readonly Field[]): void {
  const shape = (list: readonly Field[]): string =>
    list.map(({ name, type }) => `${name} ${postgresType(type).oid}`).join();
  if (promised && shape(promised) !== shape(fields))
    throw new ColonnadeError('0A000', 'cached plan must not change result type', { routine: REVALIDATION });
}

export interface PreparedStatement extends Prepared {
  /** By PREPARE, and not by the protocol. */
  readonly fromSql?: boolean;
  readonly sql: string;
  readonly statement: Statement;
}

type Dated = PreparedStatement & { readonly preparedAt: number };

function sizeOf(name: string, { sql, parameters, fields = [] }: PreparedStatement): number {
  return name.length + sql.length + TYPE_CHARACTERS * (parameters.length + fields.length);
}

/** The prepared statements of one session. The unnamed one is replaced by the next. */
export class PreparedStatements {
  readonly #named = new Map<string, Dated>();
  #characters = 0;

  get(name: string): PreparedStatement {
    const prepared = this.#named.get(name);
    if (prepared) return prepared;
    throw new ColonnadeError(
      '26000',
      `${name ? `prepared statement "${name}"` : 'unnamed prepared statement'} does not exist`,
    );
  }

  add(name: string, prepared: PreparedStatement): void {
    if (this.#named.has(name)) throw new ColonnadeError('42P05', `prepared statement "${name}" already exists`);
    if (this.#named.size >= MAX_STATEMENTS || this.#characters + sizeOf(name, prepared) > MAX_CHARACTERS) {
      throw new ColonnadeError(
        '54000',
        `a connection can have ${MAX_STATEMENTS} prepared statements, with 32 MB of text`,
      );
    }
    this.#characters += sizeOf(name, prepared);
    this.#named.set(name, { ...prepared, preparedAt: Date.now() });
  }

  list(): [string, Dated][] {
    return [...this.#named].filter(([name]) => name !== '');
  }

  remove(name: string): void {
    const prepared = this.#named.get(name);
    if (prepared) this.#characters -= sizeOf(name, prepared);
    this.#named.delete(name);
  }

  clear(): void {
    this.#named.clear();
    this.#characters = 0;
  }
}
