import { inTurns, positionedAfter, takingTurns } from '@colonnade/protocol';
import { statementsOf } from '@colonnade/sql';
import type { Backend } from './backend.ts';
import type { BoundStatement, Rows } from './statements/rows.ts';
import { sendOutcome, sendRows } from './statements/send-rows.ts';
import { fetchedBy, startStatement } from './statements/start.ts';
import type { Body } from './wire/body.ts';
import { commandComplete, rowDescription } from './wire/replies.ts';

/** The statements of one Query message are one transaction. None runs unless all can be parsed. */
export async function simpleQuery(backend: Backend, body: Body): Promise<void> {
  const script = body.string();
  body.end();
  backend.prepared.remove('');
  await backend.portals.close('');
  const statements: (BoundStatement & { offset: number })[] = [];
  let offset = 0;
  try {
    await backend.step(async (caller) => {
      const pause = takingTurns(caller.signal);
      for (const { text: sql, offset: start } of await inTurns(statementsOf(script), caller.signal)) {
        offset = start;
        statements.push({ sql, statement: await backend.coordinator.parse(caller, { sql }), parameters: [], offset });
        await pause();
      }
    });
    const pause = takingTurns();
    if (statements.length === 0) backend.channel.send(commandComplete(''));
    for (const [at, statement] of statements.entries()) {
      offset = statement.offset;
      const last = at === statements.length - 1;
      const outcome = await run(backend, statement, statements.length === 1);
      // The last tag says that all is done, so it waits for the commit.
      if (last) await backend.commitImplicit();
      sendOutcome(backend, outcome);
      if (!last) await backend.channel.flushIfFull().then(pause);
    }
  } catch (error) {
    throw positionedAfter(script.slice(0, offset), error);
  }
}

function run(backend: Backend, bound: BoundStatement, alone: boolean): Promise<ReturnType<Rows['outcome']>> {
  return backend.step(async (caller) => {
    const rows = await startStatement(backend, caller, bound, alone);
    try {
      const binary = fetchedBy(backend, bound.statement)?.binary ?? [];
      if (rows.fields) backend.channel.send(rowDescription(rows.fields, binary));
      return rows.outcome(await sendRows(backend, rows, { binary }, Number.POSITIVE_INFINITY, caller.signal));
    } finally {
      await rows.close();
    }
  }, bound.statement);
}
