// A statement with writes in its WITH is taken apart. Each write becomes a statement of its own, and whatever reads its
// name reads the rows that it returned.

import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { CommonTableExpr, InsertStmt, Node, WithClause } from 'libpg-query';
import { firstRepeated } from './names.ts';
import { bodiesOf, tagOf } from './tree.ts';

/** The schema of the names that stand for the rows of parts. No statement can spell it. */
export const PARTS_SCHEMA = '\0';

export interface WithPart {
  /** It is read as the table of this name in `PARTS_SCHEMA`. */
  readonly name: string;
  readonly tree: Node;
  /** The names of the parts that must have run before it. */
  readonly needs: readonly string[];
}

type Clauses = Pick<InsertStmt, 'withClause' | 'returningClause'>;

const clausesOf = (node: Node): Clauses => Object.values(node)[0] as Clauses;
const withOf = (node: Node): WithClause | undefined => clausesOf(node).withClause;
const itemsIn = (clause: WithClause | undefined): CommonTableExpr[] => bodiesOf(clause?.ctes, 'CommonTableExpr');
const isWrite = ({ ctequery }: CommonTableExpr): boolean => !('SelectStmt' in present(ctequery));

export function hasWritesInWith(statement: Node): boolean {
  return itemsIn(withOf(statement)).some(isWrite);
}

/** Each part comes after those that it needs. A query that is read twice is a part too, so that it is computed once. */
export function takeApart(node: Node): { parts: WithPart[]; main: Omit<WithPart, 'name'> } {
  const clause = present(withOf(node));
  const written = itemsIn(clause);
  const repeated = firstRepeated(written.map(nameOf));
  if (repeated) throw new ColonnadeError('42712', `WITH query name "${repeated}" specified more than once`);
  const body = withItems(node, undefined);
  const items = clause.recursive ? inOrderOfUse(written) : written;
  const mentions = [body, ...items].flatMap((tree) =>
    namesIn(tree).filter((name) => !('ctename' in tree) || name !== tree.ctename),
  );
  const parts: WithPart[] = [];
  const visible: CommonTableExpr[] = [];
  const needed = new Map<string, readonly string[]>();
  const needsOf = (tree: object): string[] => [...new Set(namesIn(tree).flatMap((name) => needed.get(name) ?? []))];
  for (const item of items) {
    const name = nameOf(item);
    const needs = needsOf(item);
    if (!isWrite(item) && mentions.filter((other) => other === name).length < 2) {
      needed.set(name, needs);
      visible.push(item);
      continue;
    }
    const query = present(item.ctequery);
    const tree = isWrite(item)
      ? inSightOf(query, visible, clause)
      : inSightOf(selectAll({ relname: name }), [...visible, item], clause);
    parts.push({ name, tree, needs });
    needed.set(name, [name]);
    // One that returns nothing cannot be read, which is an error only if something tries to.
    if (!isWrite(item) || clausesOf(query).returningClause || mentions.includes(name)) {
      const { search_clause: _search, cycle_clause: _cycle, ...plain } = item;
      visible.push({ ...plain, ctequery: selectAll({ schemaname: PARTS_SCHEMA, relname: name }) });
    }
  }
  return { parts, main: { tree: inSightOf(body, visible, clause), needs: needsOf(body) } };
}

const nameOf = ({ ctename }: CommonTableExpr): string => present(ctename);

function withItems(node: Node, withClause: WithClause | undefined): Node {
  return { [tagOf(node)]: { ...clausesOf(node), withClause } } as Node;
}

/** A write's own WITH follows the items that it sees of the outer one. */
function inSightOf(node: Node, visible: readonly CommonTableExpr[], outer: WithClause): Node {
  const own = withOf(node);
  if (hasWritesInWith(node)) throw unsupported('a write within a WITH that is not at the top level');
  const inner = itemsIn(own);
  const isCaptured = (item: CommonTableExpr, unseen: readonly CommonTableExpr[]): boolean =>
    namesIn(item).some((name) => unseen.some((other) => nameOf(other) === name));
  // The two lists become one, and under RECURSIVE each item of it sees all the others.
  const isMistaken =
    (outer.recursive || own?.recursive) &&
    (visible.some((item, at) => isCaptured(item, outer.recursive ? inner : [...visible.slice(at), ...inner])) ||
      (!own?.recursive && inner.some((item, at) => isCaptured(item, inner.slice(at)))));
  if (isMistaken || inner.some((item) => visible.some((other) => nameOf(other) === nameOf(item))))
    throw unsupported('a name with two meanings, in the WITH of a write that is itself in a WITH,');
  const ctes = [...visible, ...inner].map((item) => ({ CommonTableExpr: item }));
  return ctes.length > 0 ? withItems(node, { ctes, recursive: outer.recursive || own?.recursive }) : node;
}

function selectAll(table: { schemaname?: string; relname: string }): Node {
  const targetList = [{ ResTarget: { val: { ColumnRef: { fields: [{ A_Star: {} }] } } } }];
  return { SelectStmt: { targetList, fromClause: [{ RangeVar: { ...table, inh: true } }] } };
}

/** The names without a schema in the FROM clauses of a tree. A write's target is never a WITH item. */
function namesIn(tree: object): string[] {
  const names: string[] = [];
  const pending: unknown[] = [tree];
  for (const node of pending) {
    if (typeof node !== 'object' || node === null) continue;
    const { RangeVar: table } = node as Partial<Extract<Node, { RangeVar: unknown }>>;
    if (table && table.schemaname === undefined) names.push(present(table.relname));
    for (const child of Object.values(node)) pending.push(child);
  }
  return names;
}

/** Under RECURSIVE, an item may read a later one. */
function inOrderOfUse(items: readonly CommonTableExpr[]): CommonTableExpr[] {
  const ordered = new Set<CommonTableExpr>();
  const visit = (item: CommonTableExpr, path: readonly CommonTableExpr[]): void => {
    if (ordered.has(item)) return;
    if (path.includes(item)) throw unsupported('mutual recursion between WITH items');
    const names = namesIn(item);
    if (isWrite(item) && names.includes(nameOf(item)))
      throw new ColonnadeError('42P19', `recursive query "${nameOf(item)}" must not contain data-modifying statements`);
    for (const other of items) if (other !== item && names.includes(nameOf(other))) visit(other, [...path, item]);
    ordered.add(item);
  };
  for (const item of items) visit(item, []);
  return [...ordered];
}
