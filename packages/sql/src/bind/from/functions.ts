import { BIGINT, outputParameters } from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { Node, RangeFunction } from 'libpg-query';
import { literal } from '../../functions/index.ts';
import { bodyIf, builtinName, itemsOf } from '../../parse/tree.ts';
import type { Call, Column } from '../../plan/expression.ts';
import type { Branch } from '../../plan/plan.ts';
import { someTerm } from '../../plan/traverse.ts';
import { bindTyped } from '../expressions/expression.ts';
import { expandedFields } from '../expressions/fields.ts';
import { isRowFunction, listedColumns } from '../expressions/row-calls.ts';
import { ONE_ROW, project } from '../operators.ts';
import { candidatesFor, chooseRoutine } from '../routines/choose.ts';
import { bindRoutineRows } from '../routines/in-from.ts';
import { Deferred, type Field, inClause, type Scope } from '../scope.ts';
import { columnName } from '../select/column-name.ts';
import { isOneOf } from '../terms.ts';
import { bindKeywords } from './keywords.ts';
import { bindPartitionTree } from './partition-tree.ts';
import { asWhole, bindRowFunction, spread } from './row-functions.ts';
import { type Source, sourceOf } from './source.ts';

/** The functions whose one column has a name of its own, which an alias of the function does not replace. */
const OUTPUT_NAMES = new Map([
  ['json_array_elements', 'value'],
  ['json_array_elements_text', 'value'],
  ['jsonb_array_elements', 'value'],
  ['jsonb_array_elements_text', 'value'],
  ['pg_partition_ancestors', 'relid'],
]);

/** Functions in FROM. They are lateral whether or not they say so. */
export function bindFunctions(item: RangeFunction, outer: Scope): Source {
  if (item.ordinality && item.coldeflist)
    throw new ColonnadeError('42601', 'WITH ORDINALITY cannot be used with a column definition list');
  const pairs = (item.functions ?? []).map(itemsOf);
  const [first, list] = pairs.length === 1 ? present(pairs[0]) : [];
  const call = bodyIf(first, 'FuncCall');
  const defined = call && bindRoutineRows(call, item.coldeflist ?? bodyIf(list, 'List')?.items ?? [], item, outer);
  if (defined) return defined;
  const lists = pairs.map(([, own]) => listedColumns(item.coldeflist ?? bodyIf(own, 'List')?.items, outer));
  if (call && isRowFunction(call)) return bindRowFunction(call, lists[0], item, outer);
  const nodes = pairs.flatMap(([node]) => separateUnnests(present(node)));
  const only = nodes.length === 1 && !item.ordinality && !lists[0] ? bodyIf(nodes[0], 'FuncCall') : undefined;
  if (only && !only.args && builtinName(only.funcname) === 'pg_get_keywords') {
    return sourceOf(bindKeywords(outer.context), item.alias, { name: 'pg_get_keywords' });
  }
  const name = builtinName(only?.funcname);
  if (only?.args?.length === 1 && name === 'pg_partition_tree')
    return sourceOf(bindPartitionTree(only.args[0], outer), item.alias, { name });
  const sets = new Deferred<Call>();
  const scope = inClause({ ...outer, level: { ...outer.level, sets } }, 'functions in FROM', 'sets');
  const alias = nodes.length === 1 ? item.alias?.aliasname : undefined;
  const fields = nodes.map((node) => ({
    name: outputName(node, scope) ?? alias ?? columnName(node),
    expression: bindTyped(node, scope),
  }));
  const ordinality = item.ordinality ? scope.context.newColumn('ordinality', BIGINT) : undefined;
  const branch = sets.uses.size > 0 ? generated(fields, sets, ordinality, scope) : single(fields, ordinality, scope);
  const isListed = lists.some(Boolean);
  if (isListed && lists.length < nodes.length)
    throw new ColonnadeError('42601', 'UNNEST() with multiple arguments cannot have a column definition list');
  const spreadOut = branch.columns.flatMap((column, at) => {
    if (column.type.kind === 'row') return spread(column, lists[at]);
    if (!lists[at] && column.type.domain === 'record') return expandedFields(column, scope);
    if (!lists[at]) return [{ name: column.name, expression: column }];
    throw new ColonnadeError('42601', 'a column definition list is only allowed for functions returning "record"');
  });
  const hasRows = branch.columns.some(({ type }) => type.kind === 'row' || type.domain === 'record');
  const rows = hasRows ? project(branch.plan, spreadOut, scope.context) : branch;
  const source = sourceOf(rows, item.alias, { name: columnName(present(nodes[0])) });
  const [value, another] = branch.columns;
  if (!value || another || value.type.domain === 'record') return source;
  return asWhole(source, value.type.kind === 'row' ? value.type : 'scalar');
}

function outputName(node: Node, scope: Scope): string | undefined {
  const call = bodyIf(node, 'FuncCall');
  const defined = call && chooseRoutine(call, candidatesFor(call, scope), scope)?.routine;
  return defined ? outputParameters(defined)[0]?.name : OUTPUT_NAMES.get(builtinName(call?.funcname));
}

/** `unnest(a, b)` is short for `ROWS FROM (unnest(a), unnest(b))`. */
function separateUnnests(node: Node): Node[] {
  const call = bodyIf(node, 'FuncCall');
  if (!call?.args || builtinName(call.funcname) !== 'unnest') return [node];
  return call.args.map((argument) => ({ FuncCall: { ...call, args: [argument] } }));
}

function generated(fields: Field[], sets: Deferred<Call>, ordinality: Column | undefined, scope: Scope): Branch {
  const calls = fields.map(({ expression }) => {
    const call = expression.kind === 'column' && sets.uses.get(expression);
    if (call && !someTerm(call, isOneOf(sets.uses))) return call;
    throw unsupported('in FROM, a set-returning function within another function or beside a scalar one');
  });
  const columns = fields.map(({ name, expression }) => scope.context.newColumn(name, expression.type));
  return {
    plan: { kind: 'generate', calls, columns, ordinality },
    columns: ordinality ? [...columns, ordinality] : columns,
  };
}

function single(fields: Field[], ordinality: Column | undefined, scope: Scope): Branch {
  const first = ordinality ? [{ name: ordinality.name, expression: literal(BIGINT, 1n) }] : [];
  return project(ONE_ROW, [...fields, ...first], scope.context);
}
