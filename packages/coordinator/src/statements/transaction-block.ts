import type { CommitLog } from '@colonnade/log';
import { unsupported } from '@colonnade/protocol';
import type { Session } from '../session/session.ts';
import type { Result, StatementOf } from './result.ts';

export function begin(session: Session, { readOnly, isolation }: StatementOf<'begin'>, notices: string[]): Result {
  if (isolation === 'readCommitted') throw unsupported('READ COMMITTED', { hint: 'A transaction reads one snapshot.' });
  if (session.block) notices.push('there is already a transaction in progress');
  session.block ??= { readOnly, startedAt: Date.now(), settingsBefore: session.settings, failed: false };
  return { tag: 'BEGIN' };
}

export async function finish(session: Session, commit: boolean, log: CommitLog, notices: string[]): Promise<Result> {
  const { block, settings } = session;
  if (!block) {
    notices.push('there is no transaction in progress');
    return { tag: commit ? 'COMMIT' : 'ROLLBACK' };
  }
  session.block = undefined;
  session.settings = block.settingsBefore;
  if (!commit || block.failed) return { tag: 'ROLLBACK' };
  await block.transaction?.commit(log);
  session.settings = settings;
  return { tag: 'COMMIT' };
}
