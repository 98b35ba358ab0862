import { ColonnadeError } from '@colonnade/protocol';
import type { CubeCommand } from '../../statement/cubes.ts';
import type { Cursor } from '../cursor.ts';
import { firstRepeated } from '../names.ts';
import { cubeChange, cubeTables } from './cube-model.ts';

/** Gives nothing if the text does not start like a statement about cubes. */
export function cubeCommand(cursor: Cursor): CubeCommand | undefined {
  for (const verb of ['create', 'alter', 'drop'] as const) {
    if (cursor.accept(verb, 'cube', 'cluster')) return cluster(cursor, verb);
    if (cursor.accept(verb, 'query', 'cube')) return verb === 'drop' ? drop(cursor, true) : queryCube(cursor, verb);
    if (cursor.accept(verb, 'cube')) return verb === 'drop' ? drop(cursor, false) : dataCube(cursor, verb);
  }
  for (const revoke of [false, true]) {
    if (!cursor.accept(revoke ? 'revoke' : 'grant', 'select', 'on', 'cube')) continue;
    const name = cursor.identifier();
    cursor.expect(revoke ? 'from' : 'to');
    return { kind: 'grant', name, revoke, grantees: cursor.list(() => cursor.identifier()) };
  }
  return cursor.accept('wait', 'for', 'cube') ? wait(cursor) : undefined;
}

function dataCube(cursor: Cursor, verb: 'create' | 'alter'): CubeCommand {
  if (verb === 'alter') {
    const name = cursor.identifier();
    if (cursor.accept('rename', 'to')) return { kind: 'rename', name, to: cursor.identifier() };
    return { kind: 'alter', name, changes: cursor.list(() => cubeChange(cursor)) };
  }
  const ifNotExists = cursor.accept('if', 'not', 'exists');
  const name = cursor.identifier();
  cursor.expect('on');
  return { kind: 'create', name, ifNotExists, tables: cubeTables(cursor) };
}

function drop(cursor: Cursor, query: boolean): CubeCommand {
  return { kind: 'drop', query, ifExists: cursor.accept('if', 'exists'), name: cursor.identifier() };
}

function queryCube(cursor: Cursor, verb: 'create' | 'alter'): CubeCommand {
  const name = cursor.identifier();
  if (verb === 'alter') {
    cursor.expect('drop', 'member');
    return { kind: 'dropMember', name, member: cursor.string() };
  }
  cursor.expect('in', 'cluster');
  const cluster = cursor.identifier();
  const levels = cursor.accept('distributing', 'levels') ? cursor.listInParentheses(() => cursor.string()) : [];
  return { kind: 'createQuery', name, cluster, levels, copies: cursor.accept('with', 'copies') };
}

function cluster(cursor: Cursor, verb: 'create' | 'alter' | 'drop'): CubeCommand {
  const ifExists = verb === 'drop' && cursor.accept('if', 'exists');
  const name = cursor.identifier();
  if (verb === 'drop') return { kind: 'dropCluster', name, ifExists, cascade: cursor.accept('cascade') };
  try {
    cursor.expect('options');
    const options = cursor.listInParentheses(() => [cursor.identifier(), cursor.string()] as const);
    cursor.expectEnd();
    const repeated = firstRepeated(options.map(([option]) => option));
    if (repeated) throw new ColonnadeError('42710', `option "${repeated}" provided more than once`);
    return { kind: verb === 'create' ? 'createCluster' : 'alterCluster', name, options: new Map(options) };
  } catch (error) {
    if (!(error instanceof ColonnadeError) || error.code !== '42601') throw error;
    // The usual message would quote what may be the token.
    throw new ColonnadeError('42601', 'syntax error in the options of a cube cluster', {
      position: error.position,
      hint: "Write OPTIONS (applications '…', token '…', discovery '…').",
    });
  }
}

function wait(cursor: Cursor): CubeCommand {
  const name = cursor.identifier();
  if (!cursor.accept('members')) return { kind: 'wait', name, members: 1 };
  if (!/^\d+$/.test(cursor.peek()?.text ?? '')) throw cursor.error();
  return { kind: 'wait', name, members: Number(cursor.take().text) };
}
