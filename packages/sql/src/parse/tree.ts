// Reading libpg-query's trees. They leave out every field that is zero, false or empty.
import { present, unsupported } from '@colonnade/protocol';
import type { Node, ResTarget } from 'libpg-query';

type KeysOf<T> = T extends unknown ? keyof T : never;
export type Tag = KeysOf<Node>;
export type Body<T extends Tag> = Extract<Node, Record<T, unknown>>[T];

export function tagOf(node: Node): Tag {
  return Object.keys(node)[0] as Tag;
}

export function bodyIf<T extends Tag>(node: Node | undefined, tag: T): Body<T> | undefined {
  return (node as Partial<Record<T, Body<T>>> | undefined)?.[tag];
}

/** For a place where the grammar allows one kind of node. */
export function bodyOf<T extends Tag>(node: Node | undefined, tag: T): Body<T> {
  return present(bodyIf(node, tag), tag);
}

export function bodiesOf<T extends Tag>(nodes: readonly Node[] | undefined, tag: T): Body<T>[] {
  return (nodes ?? []).map((node) => bodyOf(node, tag));
}

export function itemsOf(list: Node | undefined): Node[] {
  return bodyOf(list, 'List').items ?? [];
}

export function stringsOf(nodes: readonly Node[] | undefined): string[] {
  return bodiesOf(nodes, 'String').map((item) => item.sval ?? '');
}

/** The name of a type, function, operator or collation. All of ours are in `pg_catalog`. */
export function builtinName(nodes: readonly Node[] | undefined): string {
  const parts = stringsOf(nodes);
  return (parts.length > 1 && parts[0] === 'pg_catalog' ? parts.slice(1) : parts).join('.');
}

export function locationOf(node: Node): number | undefined {
  return (Object.values(node)[0] as { location?: number } | undefined)?.location;
}

/** Whether a node's field of this name holds a place in the text. */
export const isLocationField = (name: string): boolean => /location$|list_(start|end)$/.test(name);

export function firstTarget(select: Node | undefined): ResTarget {
  return bodyOf(bodyOf(select, 'SelectStmt').targetList?.[0], 'ResTarget');
}

/** Whether it is `*`, `t.*` or `(row).*`. */
export function isStar({ val }: ResTarget): boolean {
  const parts = bodyIf(val, 'ColumnRef')?.fields ?? bodyIf(val, 'A_Indirection')?.indirection;
  return bodyIf(parts?.at(-1), 'A_Star') !== undefined;
}

export function integerOf(node: Node | undefined): number | undefined {
  const integer = bodyIf(node, 'A_Const')?.ival ?? bodyIf(node, 'Integer');
  return integer && (integer.ival ?? 0);
}

/** The text of an option's or a setting's value, however it was written. */
export function wordOf(node: Node): string | undefined {
  if ('TypeName' in node) return stringsOf(node.TypeName.names).join('.');
  const constant = bodyIf(node, 'A_Const');
  const string = constant?.sval ?? bodyIf(node, 'String');
  if (string) return string.sval ?? '';
  const boolean = constant?.boolval ?? bodyIf(node, 'Boolean');
  if (boolean) return String(boolean.boolval ?? false);
  return (constant?.fval ?? bodyIf(node, 'Float'))?.fval ?? integerOf(node)?.toString();
}

/** The words of one of the parser's constants, such as `OBJECT_FOREIGN_SERVER`. */
export function objectName(constant: string | undefined, prefix = 'OBJECT_'): string {
  return present(constant).slice(prefix.length).replaceAll('_', ' ');
}

/** Refuses the first of the named clauses that is present. */
export function refuseClauses(clauses: Readonly<Record<string, unknown>>): void {
  for (const [name, clause] of Object.entries(clauses)) if (clause) throw unsupported(name);
}
