// The functions and operators that ignore case when they are given a `citext`. Any other takes it as `text`.
import { TEXT } from '@colonnade/catalog';
import type { Expression } from '../../plan/expression.ts';
import { integerLiteral, textLiteral } from '../constructors.ts';
import type { Builder } from '../definition.ts';
import { isString } from '../types/categories.ts';

const CASELESS: Readonly<Record<string, string>> = { '~~': '~~*', '!~~': '!~~*', '~': '~*', '!~': '!~*' };

/** The operator that is meant when its left operand is this. */
export const operatorOn = (operator: string, left: Expression): string =>
  (left.type.kind === 'citext' && CASELESS[operator]) || operator;

type Form = (build: Builder, text: Expression, pattern: Expression, ...rest: Expression[]) => Expression | undefined;

/** The flags follow `required` more arguments. `c` among them asks for case to count. */
const withFlag =
  (name: string, required = 0): Form =>
  ({ call }, text, pattern, ...rest) => {
    const [flags = textLiteral(''), extra] = rest.slice(required);
    if (extra || rest.length < required) return undefined;
    const lacksC = call('=', call('strpos', flags, textLiteral('c')), integerLiteral(0));
    return call(
      name,
      text,
      pattern,
      ...rest.slice(0, required),
      call('case', lacksC, call('||', flags, textLiteral('i')), flags),
    );
  };

function replaced({ call }: Builder, text: Expression, sought: Expression, by: Expression): Expression {
  const pattern = call('regexp_replace', sought, ...['([^a-zA-Z_0-9])', '\\\\\\1', 'g'].map(textLiteral));
  return call('regexp_replace', text, pattern, by, textLiteral('gi'));
}

const FORMS = new Map<string, Form>([
  ...['regexp_match', 'regexp_matches', 'regexp_split_to_array', 'regexp_split_to_table'].map(
    (name): [string, Form] => [name, withFlag(name)],
  ),
  ['regexp_replace', withFlag('regexp_replace', 1)],
  [
    'strpos',
    ({ call }, text, sought, extra) => (extra ? undefined : call('strpos', call('lower', text), call('lower', sought))),
  ],
  ['replace', (build, text, sought, by, extra) => (by && !extra ? replaced(build, text, sought, by) : undefined)],
  [
    'split_part',
    (build, text, separator, position, extra) =>
      position && !extra
        ? build.call(
            'subscript',
            build.call('string_to_array', replaced(build, text, separator, separator), separator),
            position,
          )
        : undefined,
  ],
  [
    'translate',
    ({ call }, text, from, to, extra) =>
      to && !extra
        ? call('translate', call('translate', text, call('lower', from), to), call('upper', from), to)
        : undefined,
  ],
]);

const isCitext = ({ type }: Expression): boolean => type.kind === 'citext';
const mayBeCitext = (arg: Expression): boolean => isCitext(arg) || arg.type.kind === 'unknown';

/** Undefined unless PostgreSQL would choose the extension's form, which takes no `text` in place of a `citext`. */
export function callOnCitext(build: Builder, name: string, args: readonly Expression[]): Expression | undefined {
  const [text, pattern, ...rest] = args;
  if (!text || !pattern || !mayBeCitext(text)) return undefined;
  const isText = (arg: Expression): boolean => mayBeCitext(arg) || isString(arg.type);
  const asText = (arg: Expression): Expression => build.cast(arg, TEXT);
  const operator = Object.hasOwn(CASELESS, name) ? CASELESS[name] : undefined;
  if (operator && (isCitext(text) || isCitext(pattern)) && isText(pattern))
    return build.call(operator, asText(text), asText(pattern));
  const own = name === 'replace' ? args : [text, pattern];
  if (!own.some(isCitext) || !own.every(mayBeCitext)) return undefined;
  if (name === 'split_part') return FORMS.get(name)?.(build, asText(text), asText(pattern), ...rest);
  return rest.every(isText) ? FORMS.get(name)?.(build, asText(text), asText(pattern), ...rest.map(asText)) : undefined;
}
