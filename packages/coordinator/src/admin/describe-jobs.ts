import type { Job, JobTask } from '@colonnade/catalog';
import type { admin } from '@colonnade/protocol';

export function describeJob(job: Job): admin.JobDescription {
  const { id, task, status, message, user, labels, total, remaining, submittedAt, endedAt, shards = [] } = job;
  const kind = task.kind === 'remove_node' && task.replacement !== undefined ? 'replace_node' : task.kind;
  const progress = { bytesDone: total - remaining, bytesTotal: total };
  const subject = subjectOf(task);
  return { id, kind, subject, status, message, user, labels, ...progress, submittedAt, endedAt, shards: [...shards] };
}

function subjectOf(task: JobTask): string {
  switch (task.kind) {
    case 'add_shards':
      return task.placements.map((placement) => placement.join(', ')).join('; ');
    case 'rebalance':
      return '';
    case 'set_copies':
      return String(task.copies);
    case 'remove_node':
      return task.replacement === undefined ? task.node : `${task.node} by ${task.replacement}`;
  }
}
