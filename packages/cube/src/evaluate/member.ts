import type { BaseMeasure, Hierarchy, MemberPath, ScalarType } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { compareTyped, parseTypeName, parseValue } from '@colonnade/sql';
import { compareText } from './compare-text.ts';
import type { Scalar } from './scalar.ts';

/** A hierarchy that a query names. The measures are one too, with no model, and always the first. */
export class Tree {
  /** How many members it has so far. */
  size = 0;
  readonly all: Member = new Member(this, undefined, null);
  readonly index: number;
  readonly model: Hierarchy | undefined;
  readonly #types: ScalarType[] = [];

  constructor(index: number, model?: Hierarchy) {
    this.index = index;
    this.model = model;
  }

  get height(): number {
    return this.model?.levels.length ?? 1;
  }

  typeAt(depth: number): ScalarType {
    this.#types[depth] ??= parseTypeName(present(this.model?.levels[depth - 1]).type) as ScalarType;
    return this.#types[depth];
  }
}

export interface Formula {
  readonly solveOrder: number;
  /** It is bound when first asked for, and gives nothing meanwhile, as it may refer to itself. */
  bound(): (Scalar & { readonly height: number; readonly size: number }) | undefined;
  /** Whether the cube defines it, and not the query. */
  readonly ofCube: boolean;
}

/** There is one object for each member, so members compare by identity. */
export class Member {
  readonly tree: Tree;
  readonly parent: Member | undefined;
  readonly name: string | null;
  readonly depth: number;
  /** Its number in its tree, from 0, by which tuples are looked up. */
  readonly serial: number;
  measure: BaseMeasure | undefined;
  formula: Formula | undefined;
  /** It stands for any child of its parent, before the facts have been read. */
  wildcard = false;
  /** Whether an answer has shown it. */
  exists = false;
  /** The last evaluation whose answers showed it within the sub-selects. */
  seenIn: object | undefined;
  /** Its place among its siblings, once they have been sorted. */
  rank = 0;
  #children: Map<string | null, Member> | undefined;
  #anyChild: Member | undefined;

  constructor(tree: Tree, parent: Member | undefined, name: string | null) {
    this.tree = tree;
    this.serial = tree.size++;
    this.parent = parent;
    this.name = name;
    this.depth = parent ? parent.depth + 1 : 0;
  }

  child(name: string | null): Member {
    this.#children ??= new Map();
    let child = this.#children.get(name);
    if (!child) {
      child = new Member(this.tree, this, name);
      this.#children.set(name, child);
    }
    return child;
  }

  anyChild(): Member {
    this.#anyChild ??= Object.assign(new Member(this.tree, this, null), { wildcard: true });
    return this.#anyChild;
  }

  /** Every child that has been named or seen, in the order of their values, with NULL last. */
  sortedChildren(): Member[] {
    const children = [...(this.#children?.values() ?? [])];
    if (children.length === 0) return children;
    const type = this.tree.typeAt(this.depth + 1);
    const isText = type.kind === 'text';
    const keyed = children.map((child) => ({
      child,
      key: child.name === null || isText ? child.name : parseValue(child.name, type, 'UTC'),
    }));
    keyed.sort(({ key: a }, { key: b }) => {
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      return isText ? compareText(a as string, b as string) : compareTyped(a, b, type);
    });
    return keyed.map(({ child }, rank) => Object.assign(child, { rank }));
  }

  /** Itself and its ancestors, from the top, without the All member. */
  lineage(): Member[] {
    return this.parent ? [...this.parent.lineage(), this] : [];
  }

  /** As far down as it is known. */
  path(): MemberPath {
    return this.lineage().flatMap(({ wildcard, name }) => (wildcard ? [] : [name]));
  }

  ancestorAt(depth: number): Member | undefined {
    return this.depth === depth ? this : this.parent?.ancestorAt(depth);
  }
}

export type Tuple = readonly Member[];
