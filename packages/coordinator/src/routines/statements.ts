import type { Routine } from '@colonnade/catalog';
import type { Body, GrantClauses, TableName } from '@colonnade/sql';
import type { Relabelling } from '../statements/relabelling.ts';

export type WrittenType = Body<'TypeName'>;

export interface WrittenParameter {
  readonly name?: string | undefined;
  readonly mode: Routine['parameters'][number]['mode'];
  readonly type: WrittenType;
  readonly default?: string | undefined;
}

/** Those that are given. A search path that is reset is there, and undefined. `current` is SET … FROM CURRENT. */
export type Traits = Partial<Pick<Routine, 'volatility' | 'strict' | 'leakproof' | 'parallel' | 'cost' | 'rows'>> & {
  readonly searchPath?: readonly string[] | 'current' | undefined;
};

/** The word that the statement has for it. A ROUTINE is either of the others. */
export type Noun = 'function' | 'aggregate' | 'routine';

export interface RoutineName {
  readonly noun: Noun;
  readonly name: TableName;
  /** Of its input parameters. They may be left out if it has no namesake. */
  readonly types?: readonly WrittenType[] | undefined;
}

export type RoutineChange = Relabelling | { readonly kind: 'traits'; readonly traits: Traits };

interface NewRoutine {
  readonly name: TableName;
  readonly replace: boolean;
  readonly parameters: readonly WrittenParameter[];
  readonly traits: Traits;
}

declare module '@colonnade/sql' {
  interface AddedStatements {
    readonly createFunction: NewRoutine & {
      readonly kind: 'createFunction';
      readonly returns?: WrittenType | undefined;
      readonly body: { readonly form: 'string' | 'return' | 'atomic'; readonly sql: string };
    };
    readonly createAggregate: NewRoutine & {
      readonly kind: 'createAggregate';
      readonly state: WrittenType;
      readonly step: TableName;
      readonly final?: TableName | undefined;
      readonly initial?: string | undefined;
    };
    readonly alterRoutine: {
      readonly kind: 'alterRoutine';
      readonly routine: RoutineName;
      readonly change: RoutineChange;
    };
    readonly commentOnRoutine: {
      readonly kind: 'commentOnRoutine';
      readonly routine: RoutineName;
      readonly text: string;
    };
    readonly dropRoutine: {
      readonly kind: 'dropRoutine';
      readonly noun: Noun;
      readonly routines: readonly RoutineName[];
      readonly ifExists: boolean;
      readonly cascade: boolean;
    };
    readonly grantExecute: {
      readonly kind: 'grantExecute';
      readonly routines: readonly RoutineName[];
      /** For ALL FUNCTIONS IN SCHEMA. */
      readonly schemas: readonly string[];
    } & GrantClauses;
  }
}
