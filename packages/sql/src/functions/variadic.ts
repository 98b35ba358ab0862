// A call whose last argument is written VARIADIC, and is an array of the arguments that repeat.

import { JSON_TYPE, JSONB, TEXT, typeName } from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { Expression } from '../plan/expression.ts';
import { call, literal, textLiteral } from './constructors.ts';
import type { Builder } from './definition.ts';
import type { Environment } from './environment.ts';
import { flattened } from './library/array-parts.ts';
import { builderFor, coerce, resolveFunction } from './resolve.ts';
import { overloadsOf } from './table.ts';
import { arrayOf } from './types/categories.ts';
import { collated, collationAmong } from './types/collation.ts';

type Form = (build: Builder, array: Expression, first: Expression) => Expression;

const TEXTS = arrayOf(TEXT);

function ofAnyType(array: Expression): Expression {
  if (array.type.kind === 'array') return flattened(array);
  throw new ColonnadeError('42804', 'VARIADIC argument must be an array');
}

const counting =
  (nulls: boolean): Form =>
  (build, array) => {
    const texts = build.call('element texts', ofAnyType(array));
    return build.call(
      'cardinality',
      build.call(nulls ? 'array_positions' : 'array_remove', texts, literal(TEXT, null)),
    );
  };

const atPath =
  (operator: string, type = JSON_TYPE): Form =>
  ({ call, environment }, path, document) =>
    call(operator, coerce(document, type, 'implicit', environment), coerce(path, TEXTS, 'implicit', environment));

const documents = (build: Builder, array: Expression): Expression => build.call('element documents', ofAnyType(array));
const buildArray: Form = (build, array) => build.call('json array', documents(build, array), textLiteral(', '));
const buildObject: Form = (build, array) => build.call('json object of list', documents(build, array));

const asJsonb =
  (form: Form): Form =>
  (build, ...args) =>
    build.cast(form(build, ...args), JSONB);

/** By name and number of arguments. */
const FORMS = new Map<string, Form>([
  ['concat 1', (build, array) => build.call('array_to_string', ofAnyType(array), textLiteral(''))],
  ['concat_ws 2', (build, array, separator) => build.call('array_to_string', ofAnyType(array), separator)],
  [
    'format 2',
    (build, array, format) =>
      build.call(
        'format texts',
        format,
        build.call('coalesce', build.call('element texts', ofAnyType(array)), call('array', [], TEXTS)),
      ),
  ],
  ['num_nulls 1', counting(true)],
  ['num_nonnulls 1', counting(false)],
  ['json_extract_path 2', atPath('#>')],
  ['json_extract_path_text 2', atPath('#>>')],
  ['json_build_array 1', buildArray],
  ['jsonb_build_array 1', asJsonb(buildArray)],
  ['json_build_object 1', buildObject],
  ['jsonb_build_object 1', asJsonb(buildObject)],
  ['jsonb_delete 2', atPath('-', JSONB)],
  ['jsonb_extract_path 2', atPath('#>', JSONB)],
  ['jsonb_extract_path_text 2', atPath('#>>', JSONB)],
]);

export function resolveVariadic(name: string, args: readonly Expression[], environment: Environment): Expression {
  const form = FORMS.get(`${name} ${args.length}`);
  const types = args.map(({ type }) => type);
  if (form)
    return collated(form(builderFor(environment), present(args.at(-1)), present(args[0])), collationAmong(types));
  if (!overloadsOf(name).some(({ variadic }) => variadic)) return resolveFunction(name, args, environment);
  // PostgreSQL looks for a function with just as many parameters.
  if ([...FORMS.keys()].some((key) => key.startsWith(`${name} `))) {
    throw new ColonnadeError('42883', `function ${name}(${types.map(typeName).join(', ')}) does not exist`);
  }
  throw unsupported(`VARIADIC in this call of ${name}`);
}
