import { BIGINT, type Sequence, type SqlType } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { Constraint, DefElem, Node } from 'libpg-query';
import { parseValue } from '../../functions/values/text.ts';
import type { SequenceOptions } from '../../statement/sequences.ts';
import { tableNameOfParts } from '../names.ts';
import { distinctOptions, redundantOptions } from '../options.ts';
import { bodyOf, integerOf, itemsOf, stringsOf, wordOf } from '../tree.ts';
import { writtenType } from '../types.ts';

const ALWAYS = 'a';

export function sequenceOptions(nodes: readonly Node[] | undefined, text: string): SequenceOptions {
  return Object.assign({}, ...distinctOptions(nodes).map((option) => sequenceOption(option, text)));
}

/** Those of GENERATED … AS IDENTITY. The column gives the type. */
export function identityOptions({ options, generated_when }: Constraint, text: string): SequenceOptions {
  const given = sequenceOptions(options, text);
  if (given.type) throw redundantOptions();
  return { ...given, always: generated_when === ALWAYS };
}

/** `of` is what has the type, for the message. */
export function sequenceType({ kind, domain }: SqlType, of: string): Sequence['type'] {
  if (!domain && (kind === 'smallint' || kind === 'integer' || kind === 'bigint')) return kind;
  throw new ColonnadeError('22023', `${of} type must be smallint, integer, or bigint`);
}

function sequenceOption({ defname, arg }: DefElem, text: string): SequenceOptions {
  const number = (): bigint => parseValue(present(wordOf(present(arg))), BIGINT, 'UTC') as bigint;
  switch (defname) {
    case 'as':
      return { type: sequenceType(writtenType(bodyOf(arg, 'TypeName'), text).type, 'sequence') };
    case 'start':
    case 'increment':
    case 'cache':
      return { [defname]: number() };
    case 'minvalue':
    case 'maxvalue':
    case 'restart':
      return { [defname.replace('value', '')]: arg ? number() : null };
    case 'cycle':
      return { cycle: wordOf(present(arg)) === 'true' };
    case 'owned_by':
      return { ownedBy: owningColumn(stringsOf(itemsOf(arg))) };
    case 'sequence_name':
      return { name: tableNameOfParts(stringsOf(itemsOf(arg))) };
    case 'generated':
      return { always: integerOf(arg) === ALWAYS.charCodeAt(0) };
    case 'logged':
    case 'unlogged':
      return { unlogged: defname === 'unlogged' };
    default:
      throw new ColonnadeError('42601', `invalid sequence option "${defname}"`);
  }
}

function owningColumn(parts: readonly string[]): Required<SequenceOptions>['ownedBy'] {
  if (parts.length > 1) return { table: tableNameOfParts(parts.slice(0, -1)), column: present(parts.at(-1)) };
  if (parts[0] === 'none') return null;
  throw new ColonnadeError('42601', 'invalid OWNED BY option', {
    hint: 'Write OWNED BY table.column or OWNED BY NONE.',
  });
}
