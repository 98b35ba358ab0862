import type { Admin, CheckOptions, CheckReport } from '@colonnade/client';
import { counted } from '@colonnade/protocol';
import { escapeControls } from '../../output/escape.ts';
import { print } from '../../output/streams.ts';

/** The exit status is 1 if anything is left wrong, or unchecked. */
export async function check(admin: Admin, { repair, discardLost }: CheckOptions): Promise<void> {
  const { segments, copies, problems, logs, unchecked } = await admin.check({ repair, discardLost });
  const left = problems.filter(({ repaired }) => !repaired);
  const sound = left.length === 0 && unchecked.length === 0 && logs.every(({ repaired }) => repaired);
  const lines = [
    ...logs.map(describeLog),
    ...problems.map(describe),
    ...unchecked.map((reason) => `Not checked: ${reason}.`),
  ];
  if (sound)
    lines.push(`${counted(copies, 'copy', 'copies')} of ${counted(segments, 'segment')}: all sound and equal.`);
  await print(`${lines.map(escapeControls).join('\n')}\n`);
  if (!repair && left.some(({ problem }) => !['lost', 'stray', 'unequal'].includes(problem)))
    console.error('Mend them with: colonnade check --repair');
  if (left.some(({ problem }) => problem === 'lost'))
    console.error('Restore those tables from a backup, or go on without the rows: colonnade check --discard-lost');
  if (left.some(({ problem }) => problem === 'stray'))
    console.error("Queries can miss rows that are outside a member's bounds. Move or delete them at its server.");
  if (!sound) process.exitCode = 1;
}

function describeLog({ problem, remedy, repaired }: CheckReport['logs'][number]): string {
  return `${repaired ? 'Repaired' : 'Failing'}: ${problem}. ${remedy}`.trimEnd();
}

function describe({ table, node, problem, segments, rows, repaired }: CheckReport['problems'][number]): string {
  if (problem === 'stray') return `Outside its bounds: ${counted(rows, 'row')} of ${table}.`;
  if (problem === 'unequal') return `The members of ${table} hold different rows.`;
  const what = `${counted(segments, 'segment')} of ${table} (${counted(rows, 'row')})`;
  if (problem === 'lost') return `${repaired ? 'Discarded' : 'Lost'}, with no sound copy: ${what}.`;
  return `${problem.charAt(0).toUpperCase()}${problem.slice(1)} on node "${node}"${repaired ? ', and repaired' : ''}: ${what}.`;
}
