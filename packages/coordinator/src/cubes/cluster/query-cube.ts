import {
  type Action,
  type ClusterState,
  type CubeDescription,
  type CubeMember,
  drop,
  isApplicationOf,
  membersOfCube,
  put,
  type QueryCube,
} from '@colonnade/catalog';
import {
  type Answer,
  type Assignment,
  assignToEachCopy,
  checkCopiesAgree,
  confirmAbsence,
  type Holder,
  mergeModels,
  planMerge,
  type Question,
} from '@colonnade/cube';
import { convertChunks } from '@colonnade/executor';
import { ArrowImporter, type Batch } from '@colonnade/kernel';
import { ColonnadeError, present, toColonnadeError } from '@colonnade/protocol';
import { type Branch, coerce, typesOf } from '@colonnade/sql';
import { presented, queryContext } from '../../queries/run-query.ts';
import type { BindingContext, ReadContext, Using } from '../../session/contexts.ts';
import type { Stage } from '../../session/stages.ts';
import { answerOf, type Explain, type OpenCube } from '../answers.ts';
import { labelOfMember, MemberReader } from './member-reader.ts';

type Member = Holder & { readonly reader: MemberReader };

/** Opens a snapshot of each data cube that answers, which tells what it has. */
export async function openQueryCube(
  context: ReadContext & Using<'cubePeers' | 'transactions'>,
  cube: QueryCube,
  explain: Explain,
): Promise<OpenCube> {
  const { state, services, signal } = context;
  const cluster = present(state.cubeClusters.get(cube.cluster));
  const joined = membersOfCube(state, cube.id).filter(({ application }) => isApplicationOf(cluster, application));
  const readers = joined.map((member) => new MemberReader(services.cubePeers, { cube, cluster }, member, signal));
  const members = (
    await Promise.all(joined.map((member, at) => described(context, member, present(readers[at]))))
  ).flat();
  const model = mergeModels(
    members.toSorted((a, b) => Number(!!a.failure) - Number(!!b.failure)).map((member) => member.model),
  );
  return {
    model,
    vacant: members.length === 0,
    async ask(question) {
      const ways = assignToEachCopy(cube, model, members, question);
      const answers = await Promise.all(ways.map((way) => merged(context, question, way, explain)));
      checkCopiesAgree(question, ways, answers);
      return present(answers[0]);
    },
    confirmAbsence: (hierarchy, written) => confirmAbsence(cube, model, members, { hierarchy, written }),
    close() {
      for (const reader of readers) reader.close();
    },
  };
}

async function described(
  context: ReadContext & Using<'transactions'>,
  member: CubeMember,
  reader: MemberReader,
): Promise<Member[]> {
  const holder = { ...member, label: labelOfMember(member), reader };
  try {
    const description = await reader.describe();
    await remember(context, member, description);
    return description ? [{ ...holder, ...description }] : [];
  } catch (error) {
    return [{ ...holder, failure: toColonnadeError(error) }];
  }
}

/** The log has what was last known, for every coordinator, and through a restart. A query does not depend on it. */
async function remember(
  { services, signal }: ReadContext & Using<'transactions'>,
  member: CubeMember,
  description: CubeDescription | undefined,
): Promise<void> {
  if (
    description &&
    JSON.stringify([description.model, description.holdings]) === JSON.stringify([member.model, member.holdings])
  )
    return;
  const changes = ({ cubeMembers }: ClusterState): Action[] => {
    const current = cubeMembers.get(member.id);
    return current
      ? [description ? put('cubeMembers', { ...current, ...description }) : drop('cubeMembers', current.id)]
      : [];
  };
  await services.transactions
    .autocommit((transaction) => transaction.add(changes(transaction.state)), signal)
    .catch(() => {});
}

async function merged(
  context: ReadContext,
  question: Question,
  assignments: readonly Assignment<Member>[],
  explain: Explain,
): Promise<Answer> {
  let partials: Stage | undefined;
  const merge = planMerge(
    question,
    (columns) => {
      partials = context.stages.create(typesOf({ columns }));
      return { kind: 'provided', name: partials.name, columns, sources: columns.map((_, at) => at) };
    },
    context.newColumn,
  );
  const asked = await Promise.all(assignments.map((assignment) => fetchInto(context, present(partials), assignment)));
  return answerOf(context, presented(context, merge, true), explain && ((lines) => explain([...asked, ...lines])));
}

/** Gives a line that says what came. */
function fetchInto(context: ReadContext, partials: Stage, { member, question }: Assignment<Member>): Promise<string> {
  return member.reader.ask(question, async (schema, batches) => {
    const importer = new ArrowImporter(schema);
    const convert = convertChunks(conversion(context, importer, partials), queryContext(context));
    let rows = 0;
    async function* converted(): AsyncGenerator<Batch> {
      for await (const { header, body } of batches) {
        const chunk = importer.read(header, body);
        rows += chunk?.rows ?? 0;
        if (chunk) yield* convert([chunk]);
      }
    }
    await partials.fill(converted());
    return `Partial aggregates from ${member.label}: ${rows} rows`;
  });
}

/** From values as a client gets them to values as the kernel holds them. */
function conversion({ newColumn, environment }: BindingContext, { fields }: ArrowImporter, { types }: Stage): Branch {
  if (fields.length !== types.length)
    throw new ColonnadeError('08P01', 'its answer does not have the expected columns');
  const received = fields.map(({ name, type }) => newColumn(name, type));
  const items = types.map((type, at) => ({
    column: newColumn('', type),
    expression: coerce(present(received[at]), type, 'explicit', environment),
  }));
  const input = { kind: 'provided' as const, name: '', columns: received, sources: received.map((_, at) => at) };
  return { plan: { kind: 'project', input, items }, columns: items.map(({ column }) => column) };
}
