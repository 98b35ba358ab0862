import { ColonnadeError, characterCount } from '@colonnade/protocol';
import type { Node } from 'libpg-query';
import { refuseNul } from '../../functions/values/errors.ts';
import { parseTree } from '../grammar.ts';
import { bodyIf, isLocationField, locationOf } from '../tree.ts';
import type { Stretch } from './find-lists.ts';
import type { LongList } from './long-list.ts';

/** A part of a text that the grammar is not shown. With no list, it is a quoted string. */
export interface Lifted {
  readonly stretch: Stretch;
  readonly list?: LongList;
}

/** What the grammar is shown instead, and where in that its node starts. */
const STAND_INS = { rows: ['($0)', 1], items: ['$0', 0], string: ["''", 0] } as const;

/** From a place in the short text on, so many bytes and characters have been left out. */
type Gap = Readonly<Record<'byte' | 'bytes' | 'position' | 'characters', number>>;

/** The tree of the whole text, with its locations. Nothing if some stand-in has not become a node of its own. */
export function treeWithout(lifted: readonly Lifted[], text: string): Node | undefined {
  const gaps: Gap[] = [];
  const wanted = new Map<number, Lifted>();
  let [short, done, byte, bytes, position, characters] = ['', 0, 0, 0, 0, 0];
  for (const part of lifted) {
    const { kind, start, end } = part.stretch;
    const [kept, source, [standIn, nodeAt]] = [text.slice(done, start), text.slice(start, end), STAND_INS[kind]];
    short += kept + standIn;
    done = end;
    byte += Buffer.byteLength(kept) + standIn.length;
    bytes += Buffer.byteLength(source) - standIn.length;
    position += characterCount(kept) + standIn.length;
    characters += characterCount(source) - standIn.length;
    gaps.push({ byte, bytes, position, characters });
    wanted.set(byte - standIn.length + nodeAt, part);
  }
  const restore = (node: Record<string, unknown>): void => {
    const location = ('ParamRef' in node || 'A_Const' in node ? locationOf(node as Node) : undefined) ?? -1;
    const part = wanted.get(location);
    if (part && putBack(node, part, text)) wanted.delete(location);
    for (const [key, child] of Object.entries(node)) {
      if (typeof child === 'object' && child !== null) restore(child as Record<string, unknown>);
      else if (typeof child === 'number' && isLocationField(key))
        node[key] = child + (gaps.findLast((gap) => gap.byte <= child)?.bytes ?? 0);
    }
  };
  const tree = parseShort(short + text.slice(done), gaps);
  if (tree) restore(tree);
  return wanted.size === 0 ? tree : undefined;
}

function putBack(node: Record<string, unknown>, { stretch, list }: Lifted, text: string): boolean {
  if (list) {
    delete node.ParamRef;
    node.LongList = list;
    return true;
  }
  const string = bodyIf(node as Node, 'A_Const')?.sval;
  const value = text.slice(stretch.start + 1, stretch.end - 1);
  refuseNul(value);
  // It has a value already if it goes on in the next line.
  if (string) string.sval = value.replaceAll("''", "'").toWellFormed() + (string.sval ?? '');
  return string !== undefined;
}

function parseShort(short: string, gaps: readonly Gap[]): Node | undefined {
  try {
    return parseTree(short);
  } catch (error) {
    if (!(error instanceof ColonnadeError) || error.position === undefined) throw error;
    const { code, message, position } = error;
    const missing = gaps.findLast((gap) => gap.position < position)?.characters ?? 0;
    throw new ColonnadeError(code, message, { position: position + missing });
  }
}
