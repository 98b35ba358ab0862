// The lists of options that many statements take.
import { ColonnadeError } from '@colonnade/protocol';
import type { DefElem, Node } from 'libpg-query';
import { firstRepeated } from './names.ts';
import { bodiesOf, wordOf } from './tree.ts';

export const redundantOptions = (): ColonnadeError => new ColonnadeError('42601', 'conflicting or redundant options');

/** Throws if one is given twice. */
export function distinctOptions(nodes: readonly Node[] | undefined): DefElem[] {
  const options = bodiesOf(nodes, 'DefElem');
  if (firstRepeated(options.map(({ defname = '' }) => defname))) throw redundantOptions();
  return options;
}

/** An option that has no value is true. */
export const optionText = ({ arg }: DefElem): string => (arg ? (wordOf(arg) ?? '') : 'true');

const BOOLEANS = new Map(Object.entries({ true: true, on: true, 1: true, false: false, off: false, 0: false }));

export const booleanOfText = (text: string): boolean | undefined => BOOLEANS.get(text.toLowerCase());

export function booleanOption(option: DefElem): boolean {
  const value = booleanOfText(optionText(option));
  if (value === undefined) throw new ColonnadeError('42601', `${option.defname} requires a Boolean value`);
  return value;
}
