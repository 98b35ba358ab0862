export interface TableName {
  readonly database?: string | undefined;
  readonly schema?: string | undefined;
  readonly name: string;
  readonly position?: number | undefined;
  /** Written with ONLY: without its children. */
  readonly only?: true | undefined;
}

/** The name of a type that is not built in. */
export interface DefinedName extends TableName {
  readonly array?: boolean;
  /** It is followed by modifiers in parentheses. */
  readonly modified?: boolean;
}
