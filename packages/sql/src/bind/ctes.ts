import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { CommonTableExpr, WithClause } from 'libpg-query';
import { firstRepeated } from '../parse/names.ts';
import { at } from '../parse/position.ts';
import { bodiesOf } from '../parse/tree.ts';
import type { Branch, Plan } from '../plan/plan.ts';
import { someTermOfPlan } from '../plan/traverse.ts';
import { project } from './operators.ts';
import { bindSubquery, selectOf } from './query.ts';
import { bindRecursive, cteColumnNames, reference } from './recursion.ts';
import { type Cte, outwards, type Scope } from './scope.ts';
import { addedNames } from './search-and-cycle.ts';
import { isOneOf, isVolatileCall } from './terms.ts';

export function withCtes<B extends Branch>(
  clause: WithClause | undefined,
  outer: Scope,
  bindBody: (scope: Scope) => B,
): B {
  if (!clause) return bindBody(outer);
  const trees = bodiesOf(clause.ctes, 'CommonTableExpr');
  const repeated = firstRepeated(trees.map((tree) => present(tree.ctename)));
  if (repeated) throw new ColonnadeError('42712', `WITH query name "${repeated}" specified more than once`);
  const bound: Definition[] = [];
  const ctes = new Map(outer.ctes);
  const scope = { ...outer, ctes };
  const declare = (tree: CommonTableExpr): Definition => {
    // Under RECURSIVE each sees all the others; otherwise only those before it.
    const seen = clause.recursive ? scope : { ...outer, ctes: new Map(ctes) };
    const definition = new Definition(tree, seen, clause.recursive ?? false, bound);
    ctes.set(definition.name, definition);
    return definition;
  };
  if (clause.recursive) for (const definition of trees.map(declare)) definition.branch();
  else for (const tree of trees) declare(tree).branch();
  const body = bindBody(scope);
  return { ...body, plan: bound.reduceRight((input, definition) => definition.around(input), body.plan) };
}

/** For a clause that runs as a query of its own, and so computes the WITH items that it reads a second time. */
export function withCtesAgain<B extends Branch>(
  clause: WithClause | undefined,
  outer: Scope,
  bindBody: (scope: Scope) => B,
): B {
  const branch = withCtes(clause, outer, bindBody);
  for (let { plan } = branch; plan.kind === 'with'; plan = plan.input) {
    if (someTermOfPlan(plan.definition.plan, isVolatileCall))
      throw unsupported('a volatile WITH item in ON CONFLICT or RETURNING');
  }
  return branch;
}

class Definition implements Cte {
  readonly name: string;
  readonly #id: number;
  #state: Branch | 'unbound' | 'binding' = 'unbound';
  #volatile = false;
  #correlated = false;
  #reads = 0;
  /** If it is correlated, each reader has a copy, which is inlined once the scopes have been checked. */
  readonly #copies: { id: number; definition: Branch }[] = [];

  constructor(
    private readonly tree: CommonTableExpr,
    private readonly scope: Scope,
    private readonly recursive: boolean,
    /** Each adds itself once it is bound, so after those that it reads. */
    private readonly bound: Definition[],
  ) {
    this.name = present(tree.ctename);
    this.#id = ++scope.binding.lastId;
    scope.binding.ctes.set(this.#id, this);
  }

  get shared(): boolean {
    const forced = this.#volatile || this.tree.ctematerialized === 'CTEMaterializeAlways';
    return this.#reads > (forced ? 0 : 1);
  }

  branch(): Branch {
    if (this.#state === 'binding') throw unsupported('mutual recursion between WITH items');
    if (this.#state !== 'unbound') return this.#state;
    this.#state = 'binding';
    const { binding } = this.scope;
    const copiesBefore = binding.copiedCtes;
    const branch = this.#bind(this.scope);
    const outer = [...outwards(this.scope)].flatMap(({ level }) => [level.reads, level.aggregates.uses]);
    this.#volatile = someTermOfPlan(branch.plan, isVolatileCall);
    this.#correlated = binding.copiedCtes > copiesBefore || someTermOfPlan(branch.plan, isOneOf(...outer));
    this.#state = branch;
    this.bound.push(this);
    return branch;
  }

  read(): Branch {
    const { columns } = this.branch();
    if (this.#correlated && !this.#volatile) {
      // It has other rows for each row of the outer query, so there is nothing to share.
      const id = ++this.scope.binding.lastId;
      this.scope.binding.copiedCtes++;
      this.#copies.push({ id, definition: this.#bind({ ...this.scope, expanding: true }) });
      return reference(id, columns, this.scope);
    }
    this.#reads++;
    return reference(this.#id, columns, this.scope);
  }

  /** As in PostgreSQL, `*` shows the columns of SEARCH and CYCLE only in the query that has the WITH. */
  hiddenIn({ level }: Scope): number {
    return level === this.scope.level ? 0 : addedNames(this.tree).length;
  }

  around(body: Plan): Plan {
    const definitions = this.#reads === 0 ? this.#copies : [{ id: this.#id, definition: this.branch() }];
    return definitions.reduce<Plan>((input, item) => ({ kind: 'with', name: this.name, ...item, input }), body);
  }

  #bind(scope: Scope): Branch {
    return at(scope.text, this.tree.location, () => {
      const select = selectOf(this.tree.ctequery);
      const { plan, columns } = this.recursive
        ? bindRecursive(this.tree, select, scope, withCtes)
        : bindSubquery(select, scope);
      const rounds = (part: Plan): boolean => (part.kind === 'with' ? rounds(part.input) : part.kind === 'recursion');
      if (addedNames(this.tree).length > 0 && !(this.recursive && select.larg && rounds(plan)))
        throw new ColonnadeError('42601', 'WITH query is not recursive');
      if (!this.tree.aliascolnames) return { plan, columns };
      const names = cteColumnNames(this.tree, columns);
      const fields = columns.map((expression, index) => ({ name: names[index] as string, expression }));
      return project(plan, fields, scope.context);
    });
  }
}
