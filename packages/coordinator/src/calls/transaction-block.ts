import { ColonnadeError, present } from '@colonnade/protocol';
import type { TransactionModes } from '@colonnade/sql';
import { applyOnCommit } from '../definitions/tables/on-commit.ts';
import type { Block, Session } from '../session/session.ts';
import type { BlockCall } from '../statements/descriptor.ts';
import type { Feature } from '../statements/features.ts';
import type { Result, StatementOf } from '../statements/result.ts';
import { commit } from '../writes/commit.ts';

export const transactionBlocks: Feature = {
  statements: {
    begin: { writes: false, delimits: true, control: begin },
    commit: { writes: false, delimits: true, control: end },
    rollback: { writes: false, delimits: true, control: end },
    setTransaction: { writes: false, control: setTransaction },
    savepoint: { writes: false, control: ({ session }, { name }) => savepoint(session, name) },
    release: { writes: false, control: ({ session }, { name }) => release(session, name) },
    rollbackTo: { writes: false, control: ({ session }, { name }) => rollBackTo(session, name) },
  },
};

function begin({ session, notices }: BlockCall, modes: TransactionModes): Result {
  session.checkUsable();
  if (session.block && !session.block.implicit) notices.push('there is already a transaction in progress');
  const block = session.block ?? session.beginBlock();
  setModes(block, modes);
  block.implicit = false;
  return { tag: 'BEGIN' };
}

function setTransaction({ session, notices }: BlockCall, modes: TransactionModes): Result {
  session.checkUsable();
  if (session.block) setModes(session.block, modes);
  else notices.push('SET TRANSACTION can only be used in transaction blocks');
  return { tag: 'SET' };
}

function savepoint(session: Session, name: string): Result {
  session.checkUsable();
  const { savepoints, transaction, readOnly } = requireBlock(session, 'SAVEPOINT');
  const locks = session.process?.locks.mark ?? 0;
  savepoints.push({ name, actions: transaction?.actions.length ?? 0, locks, settings: session.settings, readOnly });
  return { tag: 'SAVEPOINT' };
}

function release(session: Session, name: string): Result {
  session.checkUsable();
  const block = requireBlock(session, 'RELEASE SAVEPOINT');
  const [released] = block.savepoints.splice(savepointIndex(block, name));
  block.readOnly = present(released).readOnly;
  return { tag: 'RELEASE' };
}

function requireBlock({ block }: Session, command: string): Block {
  if (block && !block.implicit) return block;
  throw new ColonnadeError('25P01', `${command} can only be used in transaction blocks`);
}

function setModes(block: Block, { readOnly, isolation }: TransactionModes): void {
  const loosens = readOnly === false && block.readOnly;
  const hasBegun = block.transaction || block.savepoints.length > 0;
  if (hasBegun && (loosens || (isolation ?? block.isolation) !== block.isolation)) {
    throw new ColonnadeError('25001', 'SET TRANSACTION must be called before any query or savepoint');
  }
  block.readOnly = readOnly ?? block.readOnly;
  block.isolation = isolation ?? block.isolation;
}

function savepointIndex({ savepoints }: Block, name: string): number {
  const index = savepoints.findLastIndex((savepoint) => savepoint.name === name);
  if (index >= 0) return index;
  throw new ColonnadeError('3B001', `savepoint "${name}" does not exist`);
}

function rollBackTo(session: Session, name: string): Result {
  const block = requireBlock(session, 'ROLLBACK TO SAVEPOINT');
  if (block.expired) throw block.expired;
  const index = savepointIndex(block, name);
  const { actions, locks, settings, readOnly } = block.savepoints[index] as Block['savepoints'][number];
  block.savepoints.length = index + 1;
  block.transaction?.rollBackTo(actions);
  session.process?.locks.releaseSince(locks);
  Object.assign(block, { failed: false, readOnly });
  session.settings = settings;
  return { tag: 'ROLLBACK' };
}

async function end(call: BlockCall, { kind, chain }: StatementOf<'commit' | 'rollback'>): Promise<Result> {
  if (!chain) return finish(call, kind);
  const { readOnly, isolation } = requireBlock(call.session, `${kind.toUpperCase()} AND CHAIN`);
  const result = await finish(call, kind);
  setModes(call.session.beginBlock(), { readOnly, isolation });
  return result;
}

async function finish({ session, notices, context }: BlockCall, kind: 'commit' | 'rollback'): Promise<Result> {
  const { block } = session;
  if (!block) {
    notices.push('there is no transaction in progress');
    return { tag: kind.toUpperCase() };
  }
  let committed = false;
  try {
    if (kind === 'commit' && block.expired) throw block.expired;
    if (kind === 'rollback' || block.failed) return { tag: 'ROLLBACK' };
    if (block.transaction?.actions.length) {
      const ending = await context();
      applyOnCommit(ending);
      await commit(ending);
    }
    committed = true;
    return { tag: 'COMMIT' };
  } finally {
    if (!committed) session.settings = block.settingsBefore;
    session.endBlock();
  }
}
