import { present } from '@colonnade/protocol';
import type { Template } from '../functions/definition.ts';
import type { Sql, Syntax } from './syntax.ts';

const HOLE = /([$@])(\d+)(\*?)|\$T/g;

function usesOnceEach(template: Template, args: readonly Sql[]): boolean {
  const used = new Set<number>();
  for (const [, mark, number] of template.matchAll(HOLE)) {
    if (number === undefined || args[Number(number) - 1]?.plain) continue;
    if (mark === '@' || used.has(Number(number))) return false;
    used.add(Number(number));
  }
  return true;
}

function substitute(template: Template, args: readonly string[], type: string): string {
  return template.replace(HOLE, (_, _mark, number: string | undefined, rest: string) => {
    if (number === undefined) return type;
    return rest ? args.slice(Number(number) - 1).join(', ') : present(args[Number(number) - 1]);
  });
}

/** Fills the holes, so that the text of no computed argument appears twice. */
export function fillTemplate(template: Template, args: readonly Sql[], type: string, syntax: Syntax): string {
  if (usesOnceEach(template, args))
    return substitute(
      template,
      args.map((arg) => arg.text),
      type,
    );
  const names = args.map((arg, position) => (arg.plain ? arg.text : `p${position}`));
  const computed = (_: unknown, position: number): boolean => !args[position]?.plain;
  const values = args.filter(computed).map((arg) => arg.text);
  return syntax.bind(names.filter(computed), values, substitute(template, names, type));
}
