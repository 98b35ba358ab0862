import { useEvaluator } from '@colonnade/catalog';
import { Processes } from '@colonnade/coordinator';
import { Peers } from '@colonnade/executor';
import { EVALUATOR } from '@colonnade/kernel';
import { Handlers, type node } from '@colonnade/protocol';
import { publisherOpener } from '@colonnade/replication';
import { Counters, Transactions } from '@colonnade/transaction';
import { destination, type Logger, pino } from 'pino';
import manifest from '../../../../package.json' with { type: 'json' };
import { beginIncarnation, shortenLineage } from '../directory/lineage.ts';
import { lockDirectory } from '../directory/lock.ts';
import type { NodeDirectory } from '../directory/node-directory.ts';
import { register } from '../directory/registry.ts';
import { nodeConnector } from '../network/connect.ts';
import { Connections } from '../network/connections.ts';
import { GrpcPort } from '../network/grpc-port.ts';
import type { LinkGuard } from '../network/link-port.ts';
import { Machines } from '../network/machines.ts';
import { NODE_PROTOCOL } from '../network/node-protocol.ts';
import { EtcdCredentials } from '../own-etcd/credentials.ts';
import { Supervisor } from '../own-etcd/supervisor.ts';
import { Logins } from '../security/logins.ts';
import { Callers } from '../services/callers.ts';
import { refuseClients } from '../services/client-services.ts';
import { serveAsCoordinator } from '../services/coordinator-services.ts';
import { serveHealth } from '../services/discovery.ts';
import { serveLocks } from '../services/lock-service.ts';
import { serveLogCalls } from '../services/log-services.ts';
import { serveSteward } from '../services/steward-service.ts';
import { serveWorker } from '../services/worker-service.ts';
import { announce } from './announce.ts';
import { checkOthers } from './check-others.ts';
import { Closers } from './closers.ts';
import { Controls } from './controls.ts';
import { startLeaderWork } from './leader-work.ts';
import { openLog } from './open-log.ts';
import { openPorts } from './open-ports.ts';
import { openStatementServices } from './open-statement-services.ts';
import { openWorker } from './open-worker.ts';
import { scrubHourly } from './scrub.ts';

const MEMBER_MS = 3000;

export interface Daemon {
  /** What the operator should know about how it started. */
  readonly warnings: readonly string[];
  readonly controls: Controls;
  close(): Promise<void>;
}

/** Resolves once the node serves. */
export async function startDaemon(directory: NodeDirectory): Promise<Daemon> {
  useEvaluator(EVALUATOR);
  const closers = new Closers();
  // A line that a full disk refuses must not end the daemon.
  const output = destination({ sync: true, maxLength: 2 ** 20 }).on('error', () => {});
  const logger = pino({ base: { node: directory.identity.name }, timestamp: pino.stdTimeFunctions.isoTime }, output);
  try {
    const controls = await Controls.open(directory, logger);
    const warnings = await wire(directory, logger, controls, closers);
    for (const warning of warnings) logger.warn(warning);
    logger.info({ version: manifest.version, protocol: NODE_PROTOCOL, pid: process.pid }, 'serving');
    closers.add(() => logger.info('stopping'));
    return { warnings, controls, close: () => closers.close() };
  } catch (error) {
    await closers.close();
    throw error;
  }
}

async function wire(directory: NodeDirectory, logger: Logger, controls: Controls, closers: Closers): Promise<string[]> {
  const { identity, secret } = directory;
  const { drain, activity, certificates } = controls;
  const settings = directory.settings();
  closers.add(lockDirectory(directory));
  const machines = new Machines();
  closers.add(() => machines.close());
  const connect = machines.guarding(nodeConnector(directory));
  const peers = new Peers(identity.name, connect);
  closers.add(() => peers.close());
  await checkOthers(directory);
  directory.addChecksum();
  const lineage = beginIncarnation(directory);
  const credentials = new EtcdCredentials(directory);
  const supervisor = new Supervisor(directory, credentials, peers, logger);
  closers.add(() => supervisor.close());
  const opened = openLog(directory, lineage, closers, { connect, hindrance: () => supervisor.hindrance });
  const { log } = opened;
  // Without failover, a statement does better to sit out a short silence.
  const watched = (): node.NodeAddress[] =>
    opened.backEnd.home.kind === 'embedded' ? [] : opened.book.all.filter(({ name }) => name !== identity.name);
  machines.watch(watched, (target) => peers.abandon(target));
  const problem = opened.file?.problem;
  if (problem) logger.warn(problem);
  await opened.embedded?.start();
  const guard: LinkGuard = { keys: directory, certificates, requireNode: (call) => logins.requireNode(call) };
  const { worker, linkPort } = await openWorker(directory, peers, guard, closers);

  const connections = new Connections({
    maxConnections: settings.max_connections,
    loginTimeoutMs: settings.login_timeout,
    closed: drain.closedTo('clients'),
  });
  const grpc = new GrpcPort({ certificates, connections, drain, secret, identify: (call) => logins.identify(call) });
  const { server } = grpc;
  closers.add(() => server.forceShutdown());
  const logins: Logins = new Logins(identity.name, secret, log, grpc);
  const handlers = new Handlers(activity.report);
  const transactions = new Transactions(log);
  const context = {
    server,
    handlers,
    logins,
    connections,
    identity,
    directory,
    opened,
    log,
    transactions,
    counters: new Counters(transactions),
    peers,
    drain,
    activity,
    certificates,
  };
  const processes = new Processes(peers, serveLocks(context, opened, machines, closers));
  const callers = new Callers(context, processes, settings.idle_in_transaction_session_timeout);
  serveHealth(context);
  serveWorker(context, worker, opened, directory);
  closers.add(scrubHourly(opened, logger));
  const settler = serveSteward(context, { directory, opened, credentials, supervisor, certificates, logger }, closers);
  serveLogCalls(context, opened, directory, async () => settler.follow(await log.head()));
  const openPublisher = publisherOpener((sealed) => secret.unseal(sealed));
  const statements = openStatementServices(context, { worker, secret, settings, openPublisher, processes }, closers);
  const coordinator = identity.role === 'data' ? undefined : await serveAsCoordinator(context, statements, callers);
  if (!coordinator) refuseClients(context);
  const services = coordinator && { coordinator, callers };
  await openPorts(context, { grpc, linkPort, services, worker, settings }, closers);
  startLeaderWork({ log, statements, callers, openPublisher, logger }, closers);

  const waitingFor = await announce(context.peers, opened, closers);
  if (!waitingFor) shortenLineage(directory, lineage);
  // Whoever restarts the nodes in turn stops the next one now.
  if (!waitingFor) await supervisor.awaitUp(MEMBER_MS).catch(() => {});
  const warnings = waitingFor
    ? [
        `the cluster does not know yet that this node is up: ${[waitingFor.message, waitingFor.hint].filter(Boolean).join('. ')}`,
      ]
    : [];
  try {
    closers.add(register(directory));
  } catch (error) {
    warnings.push(`commands will need --dir to find this node: ${(error as Error).message}`);
  }
  return warnings;
}
