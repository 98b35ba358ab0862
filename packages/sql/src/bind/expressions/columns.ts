import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { ColumnRef, Node } from 'libpg-query';
import { fieldAt, positionOfField } from '../../functions/rows/values.ts';
import { at } from '../../parse/position.ts';
import { bodyIf, stringsOf } from '../../parse/tree.ts';
import type { Expression } from '../../plan/expression.ts';
import { operandsOf } from '../../plan/traverse.ts';
import { isSystemColumn } from '../../postgres/lacking.ts';
import { wholeRow } from '../from/whole-rows.ts';
import { type Field, outwards, type Range, type Scope } from '../scope.ts';
import { expandRow } from './fields.ts';

export function openFields(ranges: readonly Range[]): Field[] {
  // Every column's name is looked up in these, and flatMap is many times slower.
  return ([] as Field[]).concat(...ranges.map((range) => (range.open ? range.fields : [])));
}

/** The name, if the node is a name with no qualifier. */
export function bareName(node: Node | undefined): string | undefined {
  const fields = bodyIf(node, 'ColumnRef')?.fields;
  return fields?.length === 1 ? bodyIf(fields[0], 'String')?.sval : undefined;
}

export function bindColumn({ fields = [], location }: ColumnRef, scope: Scope): Expression {
  if (fields.some((field) => 'A_Star' in field)) {
    const { range, owner } = findRange(stringsOf(fields.slice(0, -1)), scope);
    return readWhole(range, owner, location);
  }
  const qualifier = stringsOf(fields);
  const name = present(qualifier.pop());
  const parameter = parameterField(qualifier, name, location, scope);
  if (parameter) return parameter;
  if (qualifier.length > 0) {
    const { range, owner } = findRange(qualifier, scope);
    const field = fieldNamed(name, range.fields) ?? fieldNamed(name, range.system ?? []);
    if (!field) throw noSuchColumn(name, `${range.name}.${name}`, [range]);
    if (range === [...outwards(scope)].at(-1)?.ranges.at(-1)) noteParameter(field.expression, scope, location);
    return read(field, owner, location);
  }
  for (const owner of outwards(scope)) {
    const system = owner.ranges.flatMap((range) => (range.open && range.system) || []);
    const field = fieldNamed(name, openFields(owner.ranges)) ?? fieldNamed(name, system);
    if (field) return read(field, owner, location);
  }
  const ranges = [...outwards(scope)].flatMap((owner) => owner.ranges);
  if (!ranges.some((range) => range.name === name)) throw noSuchColumn(name, `"${name}"`, ranges);
  const { range, owner } = findRange([name], scope);
  return readWhole(range, owner, location);
}

/** In a function's body, a parameter that is a row can stand where a table's name would. */
function parameterField(
  qualifier: readonly string[],
  name: string,
  location: number | undefined,
  scope: Scope,
): Expression | undefined {
  if (!scope.call) return undefined;
  const ranges = [...outwards(scope)].flatMap((owner) => owner.ranges);
  const own = ranges.at(-1);
  const [first, second] = qualifier;
  const isNamed = second === undefined ? !ranges.some((range) => range.name === first) : first === own?.name;
  const row =
    own && isNamed && qualifier.length < 3 ? fieldNamed(second ?? first ?? '', own.fields)?.expression : undefined;
  if (row?.type.kind !== 'row') return undefined;
  if (second !== undefined) noteParameter(row, scope, location);
  return fieldAt(row, positionOfField(row.type, name));
}

function noteParameter(value: Expression, { call, context, text }: Scope, location: number | undefined): void {
  const position = call?.isRenamed ? call.args.indexOf(value) + 1 : 0;
  if (position > 0) context.onName?.({ kind: 'parameter', location, position }, text);
}

function readWhole(range: Range, owner: Scope, location: number | undefined): Expression {
  for (const field of range.fields) requireReadable(field, owner);
  return read({ name: `${range.name}.*`, expression: wholeRow(range, owner) }, owner, location);
}

function noSuchColumn(name: string, written: string, ranges: readonly Range[]): ColonnadeError {
  const lacking = ranges.find(({ table, isTarget }) => (table ?? isTarget) && isSystemColumn(name));
  if (lacking) return unsupported(`column "${name}" of "${(lacking.table ?? lacking).name}"`);
  return new ColonnadeError('42703', `column ${written} does not exist`);
}

/** The fields of `*`, `t.*` or `(row).*`, or nothing if the node is none of those. */
export function expandStar(node: Node | undefined, scope: Scope): Field[] | undefined {
  const { fields = [], location } = bodyIf(node, 'ColumnRef') ?? {};
  if (!bodyIf(fields.at(-1), 'A_Star')) return expandRow(node, scope);
  return at(scope.text, location, () => {
    const found = fields.length > 1 ? findRange(stringsOf(fields.slice(0, -1)), scope) : undefined;
    if (!found && scope.ranges.length === 0) {
      throw new ColonnadeError('42601', 'SELECT * with no tables specified is not valid');
    }
    const expanded = found?.range.fields ?? openFields(scope.ranges);
    return expanded.map((field) => ({ name: field.name, expression: read(field, found?.owner ?? scope, location) }));
  });
}

function fieldNamed(name: string, fields: readonly Field[]): Field | undefined {
  const [field, another] = fields.filter((candidate) => candidate.name === name);
  if (another) throw new ColonnadeError('42702', `column reference "${name}" is ambiguous`);
  return field;
}

function findRange(qualifier: readonly string[], scope: Scope): { range: Range; owner: Scope } {
  const [name, schema, database, extra] = qualifier.toReversed();
  if (extra !== undefined) throw new ColonnadeError('42601', 'improper qualified name (too many dotted names)');
  if (database !== undefined && database !== scope.context.environment.database) {
    throw unsupported('a reference to another database');
  }
  const matches = (range: Range): boolean => range.name === name && (schema === undefined || range.schema === schema);
  for (const owner of outwards(scope)) {
    const [range, another] = owner.ranges.filter(matches);
    if (another) throw new ColonnadeError('42P09', `table reference "${name}" is ambiguous`);
    if (range) return { range, owner };
  }
  throw new ColonnadeError('42P01', `missing FROM-clause entry for table "${name}"`);
}

/** A definition reads nothing yet. */
export function requireReadable({ denial }: Field, { context }: Scope): void {
  if (denial !== undefined && !context.defining) throw new ColonnadeError('42501', denial);
}

function read(field: Field, owner: Scope, location: number | undefined): Expression {
  requireReadable(field, owner);
  const { name, expression } = field;
  const note = (term: Expression): void => {
    operandsOf(term).forEach(note);
    if (term.kind !== 'column') return;
    // The first use after grouping is the likeliest to be at fault.
    const place = owner.clause.allows.includes('aggregates') ? location : undefined;
    if (owner.level.reads.get(term)?.location === undefined) owner.level.reads.set(term, { name, location: place });
  };
  note(expression);
  return expression;
}
