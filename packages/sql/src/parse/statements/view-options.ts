import { BOOLEAN } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { DefElem, Node } from 'libpg-query';
import { unlessItFails } from '../../functions/values/errors.ts';
import { parseValue } from '../../functions/values/text.ts';
import type { ViewOptions } from '../../statement/views.ts';
import { firstRepeated } from '../names.ts';
import { bodiesOf, wordOf } from '../tree.ts';

const FIELDS = new Map<string, keyof ViewOptions>([
  ['security_barrier', 'securityBarrier'],
  ['security_invoker', 'securityInvoker'],
  ['check_option', 'checkOption'],
]);

const nameOf = ({ defnamespace, defname = '' }: DefElem): string =>
  defnamespace ? `${defnamespace}.${defname}` : defname;

export function viewOptions(nodes: readonly Node[] | undefined): ViewOptions {
  const options = bodiesOf(nodes, 'DefElem');
  const repeated = firstRepeated(options.map(nameOf));
  if (repeated) throw new ColonnadeError('22023', `parameter "${repeated}" specified more than once`);
  return Object.fromEntries(
    options.map((option) => {
      const name = nameOf(option);
      const field = FIELDS.get(name);
      if (!field) throw new ColonnadeError('22023', `unrecognized parameter "${name}"`);
      return [field, optionValue(name, option.arg ? (wordOf(option.arg) ?? '') : 'true')];
    }),
  );
}

export function resetViewOptions(nodes: readonly Node[]): ViewOptions {
  const options = bodiesOf(nodes, 'DefElem');
  if (options.some(({ arg }) => arg)) throw new ColonnadeError('42601', 'RESET must not include values for parameters');
  const fields = options.flatMap((option) => FIELDS.get(nameOf(option)) ?? []);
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
