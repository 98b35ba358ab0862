import { ColonnadeError, present } from '@colonnade/protocol';
import type { ClosePortalStmt, DeallocateStmt, DeclareCursorStmt, DiscardStmt, FetchStmt } from 'libpg-query';
import type { Statement } from '../../statement/statement.ts';
import { bodyOf, objectName, refuseClauses } from '../tree.ts';
import { select } from './queries.ts';

/** The bits of DeclareCursorStmt.options. */
const BINARY = 0x01;
const SCROLL = 0x02;
const HOLD = 0x20;

export function declareCursor({ portalname, options = 0, query }: DeclareCursorStmt, text: string): Statement {
  refuseClauses({ 'a SCROLL cursor': options & SCROLL });
  const command = {
    kind: 'declare',
    cursor: present(portalname),
    query: select(bodyOf(query, 'SelectStmt'), text),
    binary: (options & BINARY) !== 0,
    hold: (options & HOLD) !== 0,
  } as const;
  return { kind: 'connection', name: 'DECLARE', command };
}

export function fetchRows({ direction, howMany, portalname, ismove = false }: FetchStmt): Statement {
  const name = ismove ? 'MOVE' : 'FETCH';
  const count = Number(howMany ?? 0);
  if (direction === 'FETCH_BACKWARD' || count < 0) throw new ColonnadeError('55000', 'cursor can only scan forward');
  refuseClauses({
    [`${name} ABSOLUTE, FIRST or LAST`]: direction === 'FETCH_ABSOLUTE',
    [`${name} RELATIVE`]: direction === 'FETCH_RELATIVE',
    [`${name} 0`]: count === 0,
  });
  return { kind: 'connection', name, command: { kind: 'fetch', cursor: present(portalname), count, move: ismove } };
}

export function closeCursor({ portalname }: ClosePortalStmt): Statement {
  return { kind: 'connection', name: 'CLOSE', command: { kind: 'close', cursor: portalname } };
}

export function deallocate({ name }: DeallocateStmt): Statement {
  return { kind: 'connection', name: 'DEALLOCATE', command: { kind: 'deallocate', statement: name } };
}

export function discard({ target }: DiscardStmt): Statement {
  refuseClauses({ [objectName(target, '')]: target !== 'DISCARD_ALL' });
  return { kind: 'connection', name: 'DISCARD', command: { kind: 'discard' } };
}
