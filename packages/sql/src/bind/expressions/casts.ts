import { INTEGER, INTERVAL, oidOf, type SqlType } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { Node, TypeCast } from 'libpg-query';
import { coerce, literal, withCollate } from '../../functions/index.ts';
import { intervalWithFields } from '../../functions/values/interval-fields.ts';
import { parseTableName } from '../../parse/names.ts';
import { at } from '../../parse/position.ts';
import { bodyIf, builtinName, integerOf } from '../../parse/tree.ts';
import { declaredType } from '../../parse/types.ts';
import type { Expression } from '../../plan/expression.ts';
import { checkedAs } from '../field-rules.ts';
import type { Scope } from '../scope.ts';
import { bindArrayAs } from './arrays.ts';
import { bindExpression } from './expression.ts';

export function bindCast({ arg, typeName }: TypeCast, scope: Scope): Expression {
  const name = present(typeName);
  const constant = bodyIf(arg, 'A_Const');
  if (constant?.sval && name.typmods && !name.arrayBounds && builtinName(name.names) === 'interval') {
    const [fields = 0, precision] = name.typmods.map(integerOf);
    return at(scope.text, constant.location, () =>
      literal(INTERVAL, intervalWithFields(constant.sval?.sval ?? '', fields, precision)),
    );
  }
  const declared = at(scope.text, name.location, () => declaredType(name, scope.context.types));
  const value = checkedAs(declared, castTo(declared.type, arg, scope), scope);
  return declared.domain === undefined ? value : withCollate(value, declared.type.collation);
}

function castTo(type: SqlType, arg: Node | undefined, scope: Scope): Expression {
  const array = bodyIf(arg, 'A_ArrayExpr');
  if (array && type.kind === 'array' && !type.domain) return bindArrayAs(array, type, scope);
  const operand = (type.domain === 'regclass' && relationNamedBy(arg, scope)) || bindExpression(arg, scope);
  return at(scope.text, bodyIf(arg, 'A_Const')?.location, () =>
    coerce(operand, type, 'explicit', scope.context.environment),
  );
}

/** Its OID. The name is looked up now, so stored SQL depends on that relation, and means it under any other name. */
function relationNamedBy(arg: Node | undefined, { context, text }: Scope): Expression | undefined {
  const { sval, location } = bodyIf(arg, 'A_Const') ?? {};
  const written = sval?.sval;
  if (!written || /^(\d+|-)$/.test(written)) return undefined;
  const id = at(text, location, () => context.types?.relation?.(parseTableName(written)));
  if (id === undefined) return undefined;
  context.onName?.({ kind: 'relation', location, isCast: true, id }, text);
  return literal(INTEGER, BigInt(oidOf(id)));
}
