import { ColonnadeError, present } from '@colonnade/protocol';
import type { ClosePortalStmt, DeclareCursorStmt, DiscardStmt, FetchStmt } from 'libpg-query';
import type { Statement } from '../../statement/statement.ts';
import { bodyOf, objectName, refuseClauses } from '../tree.ts';
import { select } from './queries.ts';

/** The bits of DeclareCursorStmt.options. */
const BINARY = 0x01;
const SCROLL = 0x02;
const NO_SCROLL = 0x04;
const HOLD = 0x20;

export function declareCursor({ portalname, options = 0, query }: DeclareCursorStmt, text: string): Statement {
  if (options & SCROLL && options & NO_SCROLL)
    throw new ColonnadeError('42P11', 'cannot specify both SCROLL and NO SCROLL');
  const command = {
    kind: 'declare',
    cursor: present(portalname),
    query: select(bodyOf(query, 'SelectStmt'), text),
    binary: (options & BINARY) !== 0,
    scroll: (options & SCROLL) !== 0,
    hold: (options & HOLD) !== 0,
  } as const;
  return { kind: 'connection', name: 'DECLARE', command };
}

export function fetchRows({ direction, howMany, portalname, ismove = false }: FetchStmt): Statement {
  const name = ismove ? 'MOVE' : 'FETCH';
  const count = Number(howMany ?? 0) * (direction === 'FETCH_BACKWARD' ? -1 : 1);
  const way = direction === 'FETCH_ABSOLUTE' ? 'absolute' : direction === 'FETCH_RELATIVE' ? 'relative' : 'forward';
  const command = { kind: 'fetch', cursor: present(portalname), direction: way, count, move: ismove } as const;
  return { kind: 'connection', name, command };
}

export function closeCursor({ portalname }: ClosePortalStmt): Statement {
  return { kind: 'connection', name: 'CLOSE', command: { kind: 'close', cursor: portalname } };
}

export function discard({ target }: DiscardStmt): Statement {
  refuseClauses({ [objectName(target, '')]: target !== 'DISCARD_ALL' });
  return { kind: 'connection', name: 'DISCARD', command: { kind: 'discard' } };
}
