import { BOOLEAN } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { Node } from 'libpg-query';
import { unlessItFails } from '../../functions/values/errors.ts';
import { parseValue } from '../../functions/values/text.ts';
import type { ViewOptions } from '../../statement/views.ts';
import { parameterChanges } from './parameters.ts';

const FIELDS = new Map<string, keyof ViewOptions>([
  ['security_barrier', 'securityBarrier'],
  ['security_invoker', 'securityInvoker'],
  ['check_option', 'checkOption'],
]);

export function viewOptions(nodes: readonly Node[] | undefined): ViewOptions {
  return Object.fromEntries(
    Object.entries(parameterChanges(nodes)).map(([name, value = '']) => {
      const field = FIELDS.get(name);
      if (!field) throw new ColonnadeError('22023', `unrecognized parameter "${name}"`);
      return [field, optionValue(name, value)];
    }),
  );
}

export function resetViewOptions(nodes: readonly Node[]): ViewOptions {
  const fields = Object.keys(parameterChanges(nodes, true)).flatMap((name) => FIELDS.get(name) ?? []);
  return Object.fromEntries(fields.map((field) => [field, undefined]));
}

function optionValue(name: string, written: string): string | boolean {
  if (name === 'check_option') {
    if (/^(local|cascaded)$/i.test(written)) return written.toLowerCase();
    throw new ColonnadeError('22023', `invalid value for enum option "${name}": ${written}`);
  }
  const value = unlessItFails(() => parseValue(written, BOOLEAN, 'UTC'));
  if (typeof value === 'boolean') return value;
  throw new ColonnadeError('22023', `invalid value for boolean option "${name}": ${written}`);
}
