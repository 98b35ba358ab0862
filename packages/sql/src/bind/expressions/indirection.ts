// A chain of fields and subscripts, as in `(a[1]).f[2]`.
import { present, unsupported } from '@colonnade/protocol';
import type { A_Indirection } from 'libpg-query';
import { bodyIf } from '../../parse/tree.ts';
import type { Expression } from '../../plan/expression.ts';
import type { Scope } from '../scope.ts';
import { bindExpression } from './expression.ts';
import { fieldNamed, upTo } from './fields.ts';
import { bindSubscripts } from './subscripts.ts';

export function bindIndirection(tree: A_Indirection, scope: Scope): Expression {
  const steps = tree.indirection ?? [];
  if (steps.some((step) => 'A_Star' in step)) throw unsupported('row expansion via "*" in this place');
  const end = steps.findLastIndex((step) => 'String' in step) + 1;
  if (end < steps.length) return bindSubscripts({ arg: upTo(tree, end), indirection: steps.slice(end) }, scope);
  return fieldNamed(bindExpression(upTo(tree, end - 1), scope), present(bodyIf(steps.at(-1), 'String')?.sval), scope);
}
