import { type EnumType, labelsOf, sameType, typeName } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { Expression } from '../../plan/expression.ts';
import { call, literal, raise } from '../constructors.ts';
import { type Builder, type Definition, define } from '../definition.ts';
import { arrayOf } from '../types/categories.ts';

type Expand = (build: Builder, type: EnumType, values: Expression[], args: Expression[]) => Expression;

/** Only its arguments' type says which enum is meant, so they may be NULL. */
function ofEnum(signature: string, expand: Expand): Definition {
  return define(signature, {
    takesUnknown: true,
    expand: (build, ...args) => {
      const known = args.map((arg) => arg.type).filter(({ kind }) => kind !== 'unknown');
      const [type] = known;
      if (type?.kind === 'enum' && known.every((other) => sameType(other, type)))
        return expand(
          build,
          type,
          labelsOf(type).map(({ key }) => literal(type, key)),
          args,
        );
      const written = `${define(signature).name}(${args.map((arg) => typeName(arg.type)).join(', ')})`;
      throw new ColonnadeError('42883', `function ${written} does not exist`);
    },
  });
}

const end =
  (position: number): Expand =>
  (_, type, values) =>
    values.at(position) ?? raise('55000', `enum ${type.spelling} contains no values`, type);

const whole: Expand = (_, type, values) => call('array', values, arrayOf(type));

export const ENUMS: readonly Definition[] = [
  ofEnum('enum_first(anyenum): anyenum', end(0)),
  ofEnum('enum_last(anyenum): anyenum', end(-1)),
  ofEnum('enum_range(anyenum): anyarray', whole),
  ofEnum('enum_range(anyenum, anyenum): anyarray', (build, type, values, args) =>
    call('enum range', [whole(build, type, values, args), ...args.map((arg) => build.cast(arg, type))], arrayOf(type)),
  ),
  define('enum range(any, any, any): any', {
    key: 'enum range',
    internal: true,
    safe: true,
    takesNull: true,
    kernel: 'list_filter($1, lambda e: coalesce(e >= @2, true) AND coalesce(e <= @3, true))',
  }),
];
