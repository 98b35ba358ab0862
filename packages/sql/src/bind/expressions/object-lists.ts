// There are no arrays of `regtype` and its kin. But tools write `= ANY ('{int, text}'::regtype[])`, which needs only the OIDs.
import { OID, TEXT } from '@colonnade/catalog';
import { unsupported } from '@colonnade/protocol';
import type { Node } from 'libpg-query';
import { call } from '../../functions/constructors.ts';
import { coerce, literal } from '../../functions/index.ts';
import { arrayOf } from '../../functions/types/categories.ts';
import { bodyIf, builtinName } from '../../parse/tree.ts';
import { typeNamed } from '../../parse/types.ts';
import type { Expression } from '../../plan/expression.ts';
import type { Scope } from '../scope.ts';
import { bindExpression } from './expression.ts';

/** The array of ANY or ALL. */
export function bindComparedArray(node: Node | undefined, scope: Scope): Expression {
  const { arg, typeName } = bodyIf(node, 'TypeCast') ?? {};
  const type = typeName?.arrayBounds && typeNamed(builtinName(typeName.names));
  if (!type?.domain?.startsWith('reg')) return bindExpression(node, scope);
  const { environment } = scope.context;
  const oidsOf = (objects: readonly Expression[]): Expression => {
    const oids = objects.map((object) =>
      coerce(coerce(object, type, 'explicit', environment), OID, 'explicit', environment),
    );
    return call('array', oids, arrayOf(OID));
  };
  const written = bodyIf(arg, 'A_ArrayExpr');
  if (written) return oidsOf((written.elements ?? []).map((element) => bindExpression(element, scope)));
  const names = coerce(bindExpression(arg, scope), arrayOf(TEXT), 'explicit', environment);
  if (names.kind === 'literal' && names.value === null) return literal(arrayOf(OID), null);
  if (names.kind === 'call' && names.name === 'array') return oidsOf(names.args);
  throw unsupported(`an array of ${type.domain} that is long, or is not constant`);
}
