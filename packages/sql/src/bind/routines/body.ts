// A function's body is bound in the place of each call, so the planner sees one query.
import { inputParameters, type Routine, type RoutineParameter, routineQuery } from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { SelectStmt } from 'libpg-query';
import { canCoerce, coerce } from '../../functions/index.ts';
import { baseName } from '../../functions/types/categories.ts';
import { parseTree } from '../../parse/grammar.ts';
import { withoutPosition } from '../../parse/position.ts';
import { splitStatements } from '../../parse/split.ts';
import { statementName } from '../../parse/statement-names.ts';
import { firstTarget } from '../../parse/tree.ts';
import type { Expression } from '../../plan/expression.ts';
import { someTerm } from '../../plan/traverse.ts';
import { type BindContext, writtenIn } from '../context.ts';
import { bindExpression } from '../expressions/expression.ts';
import { inClause, queryScope, type Scope } from '../scope.ts';

/** How often a function is expanded within itself. A call that goes deeper fails when it is reached. */
const MAX_RECURSION = 24;

export interface Body {
  readonly text: string;
  readonly select: SelectStmt;
}

export function parseBody(sql: string): Body {
  const { statements, rest } = splitStatements(sql);
  const texts = [...statements.map(({ text }) => text), ...(rest === '' ? [] : [rest])];
  const [body, another] = texts.map((text) => {
    const tree = present(withoutPosition(() => parseTree(text)));
    if ('SelectStmt' in tree) return { text, select: tree.SelectStmt };
    throw unsupported(`${statementName(tree, text)} in a function's body`);
  });
  if (!body || another) throw unsupported("a function's body of other than one query");
  return body;
}

const parsed = new WeakMap<Routine['body'], Body>();

export function bodyOfRoutine({ body }: Routine): Body {
  const sql = body.kind === 'standard' ? body.query.sql : body.kind === 'string' ? body.sql : undefined;
  const known = parsed.get(body) ?? parseBody(present(sql));
  parsed.set(body, known);
  return known;
}

export const isTooDeep = ({ id }: Routine, { callers = [] }: BindContext): boolean =>
  callers.filter((caller) => caller === id).length >= MAX_RECURSION;

export const tooDeep = ({ name }: Routine): string => `function ${name} calls itself more than ${MAX_RECURSION} deep`;

export function enterBody(routine: Routine, outer: BindContext): BindContext {
  const environment = Object.create(outer.environment, { literalZone: { value: undefined } });
  if (routine.searchPath) {
    const get = (): never => {
      throw unsupported('reading the catalog or the current schema in a function with SET search_path');
    };
    Object.defineProperties(environment, { catalog: { get }, schema: { get } });
  }
  const callers = [...(outer.callers ?? []), routine.id];
  const context = {
    ...outer,
    ...present(outer.enter)(routine),
    environment,
    callers,
    parameters: [],
    lists: undefined,
  };
  const query = routineQuery(routine);
  return query ? writtenIn(query, context) : context;
}

/** The body sees nothing of its caller but the arguments. They are around it, so a column hides one of its name. */
export function bodyScope(routine: Routine, args: readonly Expression[], text: string, outer: Scope): Scope {
  const { level } = queryScope(outer);
  const fields = inputParameters(routine).flatMap(({ name }, at) =>
    name ? [{ name, expression: present(args[at]) }] : [],
  );
  for (const arg of args) if (arg.kind === 'column') level.reads.set(arg, { name: arg.name });
  const name = routine.body.kind === 'standard' ? routine.body.name : routine.name;
  const ranges = [{ name, fields, open: true }];
  const call = { args, level, isRenamed: name !== routine.name };
  return { ...outer, text, parent: undefined, level, ranges, ctes: new Map(), expanding: true, call };
}

export function bindParameterDefault(parameter: RoutineParameter, outer: Scope): Expression {
  const written = present(parameter.default);
  const context = { ...writtenIn(written, outer.context), parameters: [] };
  return bindDefaultText(written.sql, parameter, { ...outer, context });
}

export function bindDefaultText(sql: string, { type, pseudo }: RoutineParameter, outer: Scope): Expression {
  const text = `SELECT ${sql}`;
  const alone = { ...queryScope(outer), text, parent: undefined, ctes: new Map(), expanding: true, call: undefined };
  const scope = inClause(alone, 'DEFAULT expressions');
  return withoutPosition(() => {
    const value = bindExpression(firstTarget(parseTree(text)).val, scope);
    if (/\bselect\b/i.test(sql) && someTerm(value, ({ kind }) => kind === 'subquery'))
      throw new ColonnadeError('0A000', 'cannot use subquery in DEFAULT expression');
    if (pseudo) return value;
    if (canCoerce(value.type, type, 'assignment')) return coerce(value, type, 'assignment', scope.context.environment);
    throw new ColonnadeError(
      '42804',
      `argument of DEFAULT must be type ${baseName(type)}, not type ${baseName(value.type)}`,
    );
  });
}
