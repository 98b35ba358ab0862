// Reads CREATE FUNCTION and CREATE AGGREGATE.
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import {
  type Body,
  bodiesOf,
  bodyOf,
  ExpressionTexts,
  itemsOf,
  refuseClauses,
  type Statement,
  standardBody,
  stringsOf,
  type TableName,
  tableNameOfParts,
  wordOf,
} from '@colonnade/sql';
import type { Traits, WrittenParameter } from './statements.ts';

type Option = Body<'DefElem'>;

export const invalidDefinition = (message: string): ColonnadeError => new ColonnadeError('42P13', message);
const textOf = ({ arg }: Option): string => (arg && wordOf(arg)) ?? '';

export function readFunction(tree: Body<'CreateFunctionStmt'>, text: string): Statement | undefined {
  if (tree.is_procedure) return undefined;
  const options = bodiesOf(tree.options, 'DefElem');
  const [language, definition] = ['language', 'as'].map((name) => options.find(({ defname }) => defname === name));
  if (!language && !tree.sql_body) throw invalidDefinition('no language specified');
  if (language && textOf(language).toLowerCase() !== 'sql')
    throw unsupported(`a function in LANGUAGE ${textOf(language)}`, { hint: 'Functions are written in LANGUAGE sql.' });
  const traits = readTraits(options);
  const [sql, extra] = definition ? stringsOf(itemsOf(definition.arg)) : [];
  if (!definition === !tree.sql_body)
    throw invalidDefinition(`${definition ? 'duplicate' : 'no'} function body specified`);
  if (extra !== undefined) throw invalidDefinition('only one AS item needed for language "sql"');
  return {
    kind: 'createFunction',
    name: tableNameOfParts(stringsOf(tree.funcname)),
    replace: tree.replace ?? false,
    parameters: readParameters(tree.parameters, text),
    returns: tree.returnType,
    traits,
    body: sql === undefined ? standardBody(text) : { form: 'string', sql },
  };
}

const MODES: Readonly<Record<string, WrittenParameter['mode']>> = {
  FUNC_PARAM_OUT: 'out',
  FUNC_PARAM_INOUT: 'inout',
  FUNC_PARAM_VARIADIC: 'variadic',
  FUNC_PARAM_TABLE: 'table',
};

function readParameters(nodes: Body<'CreateFunctionStmt'>['parameters'], text: string): WrittenParameter[] {
  const texts = new ExpressionTexts(text);
  return bodiesOf(nodes, 'FunctionParameter').map(({ name, mode = '', argType, defexpr }) => ({
    name,
    mode: MODES[mode] ?? 'in',
    type: present(argType),
    default: defexpr && texts.of(defexpr),
  }));
}

export function readTraits(options: readonly Option[]): Traits {
  const names = options.flatMap(({ defname }) => (defname === 'set' ? [] : [defname]));
  if (new Set(names).size < names.length) throw new ColonnadeError('42601', 'conflicting or redundant options');
  return Object.assign({}, ...options.map(readTrait));
}

function readTrait(option: Option): Traits {
  const { defname = '' } = option;
  if (defname === 'as' || defname === 'language') return {};
  if (defname === 'set') return readSetting(bodyOf(option.arg, 'VariableSetStmt'));
  if (defname === 'support' || defname === 'transform' || defname === 'window')
    throw unsupported(`${defname.toUpperCase()} in a function's definition`);
  const value = textOf(option);
  if (defname === 'strict' || defname === 'leakproof') return { [defname]: value === 'true' };
  if (defname === 'cost' || defname === 'rows') {
    if (Number(value) > 0 && Number.isFinite(Number(value))) return { [defname]: Number(value) };
    throw new ColonnadeError('22023', `${defname.toUpperCase()} must be positive`);
  }
  refuseClauses({ 'SECURITY DEFINER': defname === 'security' && value === 'true' });
  if (defname === 'parallel' && !['safe', 'restricted', 'unsafe'].includes(value))
    throw new ColonnadeError('42601', 'parameter "parallel" must be SAFE, RESTRICTED, or UNSAFE');
  return defname === 'security' ? {} : { [defname]: value };
}

function readSetting({ kind, name, args = [] }: Body<'VariableSetStmt'>): Traits {
  const isPath = name?.toLowerCase() === 'search_path';
  if (kind === 'VAR_RESET' || kind === 'VAR_RESET_ALL' || kind === 'VAR_SET_DEFAULT')
    return isPath || !name ? { searchPath: undefined } : {};
  if (!isPath) throw unsupported(`SET ${name} in a function's definition`);
  return { searchPath: kind === 'VAR_SET_CURRENT' ? 'current' : args.map((arg) => wordOf(arg) ?? '') };
}

const AGGREGATE_OPTIONS = ['sfunc', 'stype', 'finalfunc', 'initcond', 'parallel'];

export function readAggregate(tree: Body<'DefineStmt'>, text: string): Statement | undefined {
  if (tree.kind !== 'OBJECT_AGGREGATE') return undefined;
  const options = new Map(bodiesOf(tree.definition, 'DefElem').map((option) => [present(option.defname), option]));
  const [list, direct] = tree.args ?? [];
  const other = [...options.keys()].find((name) => !AGGREGATE_OPTIONS.includes(name));
  refuseClauses({
    'the old syntax of CREATE AGGREGATE': tree.oldstyle,
    'an ordered-set aggregate': direct && wordOf(direct) !== '-1',
    [`${other?.toUpperCase()} in CREATE AGGREGATE`]: other,
  });
  const parameters = readParameters(list && 'List' in list ? itemsOf(list) : [], text);
  refuseClauses({ 'an aggregate of other than one argument': parameters.length !== 1 || parameters[0]?.mode !== 'in' });
  const named = (name: string): Body<'TypeName'> => {
    const { arg } = options.get(name) ?? {};
    if (!arg) throw invalidDefinition(`aggregate ${name} must be specified`);
    return 'TypeName' in arg ? arg.TypeName : { names: [{ String: { sval: wordOf(arg) ?? '' } }] };
  };
  const routine = (name: string): TableName => tableNameOfParts(stringsOf(named(name).names));
  const [initial, parallel] = [options.get('initcond'), options.get('parallel')];
  return {
    kind: 'createAggregate',
    name: tableNameOfParts(stringsOf(tree.defnames)),
    replace: tree.replace ?? false,
    parameters,
    traits: parallel ? readTrait(parallel) : {},
    state: named('stype'),
    step: routine('sfunc'),
    final: options.has('finalfunc') ? routine('finalfunc') : undefined,
    initial: initial && textOf(initial),
  };
}
