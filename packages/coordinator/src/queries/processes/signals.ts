import { setTimeout as sleep } from 'node:timers/promises';
import { SIGNAL_BACKEND } from '@colonnade/catalog';
import { abortable, ColonnadeError } from '@colonnade/protocol';
import type { ReadContext } from '../../session/contexts.ts';
import type { ListedProcess } from '../../session/processes.ts';

const POLL_MS = 20;

/** With a timeout, it gives true only once the process has ended. */
export async function signalProcess(
  context: ReadContext,
  terminate: boolean,
  id: number,
  timeoutMs: number,
): Promise<boolean> {
  const { processes, signal, notices } = context;
  if (timeoutMs < 0) throw new ColonnadeError('22003', '"timeout" must not be negative');
  const find = async (): Promise<ListedProcess | undefined> =>
    (await processes.list(context.state, signal)).find((process) => process.id === id);
  const target = await find();
  if (!target) {
    notices.push(`PID ${id} is not a PostgreSQL backend process`);
    return false;
  }
  checkAllowed(context, target, terminate ? 'terminate' : 'cancel');
  await processes.signal(target, terminate, signal);
  signal.throwIfAborted();
  const deadline = performance.now() + timeoutMs;
  while (timeoutMs > 0 && (await find())) {
    if (performance.now() > deadline) {
      notices.push(`backend with PID ${id} did not terminate within ${timeoutMs} milliseconds`);
      return false;
    }
    await abortable(sleep(POLL_MS), signal);
  }
  return true;
}

function checkAllowed({ rights, authority }: ReadContext, { id, user }: ListedProcess, verb: string): void {
  const isAllowed = rights.actsAs(user) || rights.actsAs(SIGNAL_BACKEND.id);
  if (rights.admin || (isAllowed && !authority.roles.get(user)?.admin)) return;
  throw new ColonnadeError('42501', `permission denied to ${verb} process ${id}`, {
    detail:
      "Only an admin, or a member of pg_signal_backend or the process's user if that user is no admin, may do so.",
  });
}
