import type { Coordinator, StatementKind } from '@colonnade/coordinator';
import { toColonnadeError } from '@colonnade/protocol';
import type { Transactions } from '@colonnade/transaction';
import { Counter, Histogram, Registry } from 'prom-client';
import { PREFIX } from './figure.ts';

const SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300];
const KINDS: readonly StatementKind[] = ['read', 'write', 'other'];
const OUTCOMES = ['ok', 'cancelled', 'conflict', 'refused', 'failed'] as const;
/** Errors that are the cluster's and not the statement's: connections, resources, shutdown, I/O and faults. */
const FAILURES = ['08', '53', '57', '58', 'XX'];

/** Counts and times what this node does from now on. */
export function watchActivity(transactions: Transactions, coordinator: Coordinator | undefined): Registry {
  const registry = new Registry();
  const counter = (name: string, help: string, ...labelNames: string[]): Counter =>
    new Counter({ name: PREFIX + name, help, labelNames, registers: [registry] });
  const histogram = (name: string, help: string, ...labelNames: string[]): Histogram =>
    new Histogram({ name: PREFIX + name, help, labelNames, buckets: SECONDS, registers: [registry] });

  const commits = counter(
    'commits_total',
    'Commits that this node has asked for. Inserts that arrive together share one',
    'outcome',
  );
  const commitTime = histogram('commit_duration_seconds', 'How long the leader took to answer commits');
  for (const outcome of OUTCOMES) commits.inc({ outcome }, 0);
  transactions.events.on('commit', (milliseconds, error) => {
    commits.inc({ outcome: outcomeOf(error) });
    commitTime.observe(milliseconds / 1000);
  });
  if (!coordinator) return registry;

  const statements = counter('statements_total', 'Statements that have ended on this coordinator', 'kind', 'outcome');
  const statementTime = histogram(
    'statement_duration_seconds',
    'How long statements took, up to their last row',
    'kind',
  );
  for (const kind of KINDS) {
    statementTime.zero({ kind });
    for (const outcome of OUTCOMES) statements.inc({ kind, outcome }, 0);
  }
  coordinator.events.on('statement', (kind, milliseconds, error) => {
    statements.inc({ kind, outcome: outcomeOf(error) });
    statementTime.observe({ kind }, milliseconds / 1000);
  });
  return registry;
}

function outcomeOf(error: unknown): (typeof OUTCOMES)[number] {
  if (error === undefined) return 'ok';
  const { code } = toColonnadeError(error);
  if (code === '57014') return 'cancelled';
  if (code === '40001') return 'conflict';
  return FAILURES.includes(code.slice(0, 2)) ? 'failed' : 'refused';
}
