// Which data cubes must answer a question, so that each fact is counted once.
import type { CubeModel, Hierarchy, QueryCube } from '@colonnade/catalog';
import { ColonnadeError, groupBy, present } from '@colonnade/protocol';
import { mdxName, memberName } from '../model/names.ts';
import type { Question } from '../question.ts';
import { type Assignment, differs, type Holder } from './holders.ts';
import { allowedBy, distributingHierarchies, fits, type Holding, positionIn } from './holdings.ts';
import { isComparable, levelDifference, measureDifference } from './models.ts';
import { searched } from './search.ts';

interface Held<Member = Holder> {
  readonly member: Member;
  readonly holding: Holding;
}

/** Of the copies that are up, each `turn` picks the next. */
export function assign<Member extends Holder>(
  cube: QueryCube,
  merged: CubeModel,
  members: readonly Member[],
  question: Question,
  turn = 0,
): Assignment<Member>[] {
  const hierarchies = distributingHierarchies(merged, cube.distributingLevels) ?? [];
  for (const member of members) checkDistributable(cube, member, hierarchies, question);
  if (question.search) return searched(members, hierarchies, question);
  const filters = allowedBy(question, hierarchies);
  const isWanted = (holding: Holding): boolean =>
    filters.every((patterns) => patterns.some((pattern) => fits(holding, pattern)));
  const assignments = [...groupBy(members, ({ application }) => application.toLowerCase()).values()].flatMap(
    (peers) => {
      checkComparable(cube, peers);
      const models = peers.map(({ model }) => model);
      return sharesOf(cube, peers, hierarchies, isWanted, turn).map(({ member, elsewhere }) => {
        const difference =
          question.hierarchies.map((hierarchy) => levelDifference(member.model, hierarchy)).find(Boolean) ??
          measureDifference(member.model, models, merged, question);
        if (difference) throw differs(member, difference);
        return { member, question: excluding(question, hierarchies, elsewhere) };
      });
    },
  );
  const failure = members.find((member) => member.failure && (!cube.copies || member.holdings?.length === 0))?.failure;
  if (failure && !isAccountedFor(filters, hierarchies, members)) throw failure;
  return assignments;
}

/** A member's holdings prune it only if they mean what the question's members do. */
function checkDistributable(
  cube: QueryCube,
  member: Holder,
  hierarchies: readonly Hierarchy[],
  question: Question,
): void {
  if (!member.holdings) {
    const levels = cube.distributingLevels.map(({ dimension, hierarchy, level }) =>
      mdxName(dimension, hierarchy, level),
    );
    throw differs(member, `lacks a distributing level: ${levels.join(' or ')}`);
  }
  for (const hierarchy of hierarchies) {
    const difference = positionIn(question, hierarchy) >= 0 && levelDifference(member.model, hierarchy);
    if (difference) throw differs(member, difference);
  }
}

/** Overlaps and copies are found by comparing holdings, which must therefore be written alike. */
function checkComparable({ distributingLevels }: QueryCube, peers: readonly Holder[]): void {
  const [first, ...others] = peers
    .filter(({ holdings }) => present(holdings).length > 0)
    .map((member) => ({ member, hierarchies: present(distributingHierarchies(member.model, distributingLevels)) }));
  for (const { member, hierarchies } of others) {
    const odd = hierarchies.find((own, at) => !isComparable(own, present(first?.hierarchies[at])));
    if (!odd) continue;
    const level = mdxName(odd.dimension, odd.name, present(odd.levels.at(-1)).name);
    throw differs(member, `defines distributing level ${level} differently from ${first?.member.label}`);
  }
}

/** For each cube of one application that is to be asked, the holdings of its own that a copy answers for. */
function sharesOf<Member extends Holder>(
  cube: QueryCube,
  peers: readonly Member[],
  hierarchies: readonly Hierarchy[],
  isWanted: (holding: Holding) => boolean,
  turn: number,
): { member: Member; elsewhere: Holding[] }[] {
  const held = peers.flatMap((member) => present(member.holdings).map((holding) => ({ member, holding })));
  const wanted = held.filter(({ holding }) => isWanted(holding));
  if (!cube.copies)
    for (const [at, hierarchy] of hierarchies.entries()) checkDisjoint(held, new Set(wanted), at, hierarchy);
  const copies = groupBy(wanted, (item) => (cube.copies ? JSON.stringify(item.holding) : item));
  const chosen = new Set(
    [...copies.values()].map((holders) => {
      const up = holders.filter(({ member }) => !member.failure);
      return up[turn % up.length] ?? holders[0];
    }),
  );
  return [...groupBy(wanted, ({ member }) => member)].flatMap(([member, own]) => {
    const elsewhere = own.filter((item) => !chosen.has(item)).map(({ holding }) => holding);
    if (elsewhere.length === own.length) return [];
    if (member.failure) throw member.failure;
    return [{ member, elsewhere }];
  });
}

function checkDisjoint(held: readonly Held[], wanted: ReadonlySet<Held>, at: number, hierarchy: Hierarchy): void {
  for (const same of groupBy(held, ({ holding }) => JSON.stringify(holding[at])).values()) {
    const first = same.find((item) => wanted.has(item));
    const other = first && same.find(({ member }) => member !== first.member);
    if (!first || !other) continue;
    const name = memberName(hierarchy, present(first.holding[at]));
    throw new ColonnadeError('55000', `${name} is held by both ${first.member.label} and ${other.member.label}`, {
      hint: 'Keep each distributing member in one data cube, or create the query cube WITH COPIES.',
    });
  }
}

/** A cube that is down may have gained members. It has none that a question asks for, if each has a known holder. */
function isAccountedFor(
  filters: readonly (readonly Holding[])[],
  hierarchies: readonly Hierarchy[],
  members: readonly Holder[],
): boolean {
  const holdings = members.flatMap((member) => present(member.holdings));
  const isHeld = (pattern: Holding): boolean =>
    hierarchies.some(({ levels }, at) => pattern[at]?.length === levels.length) &&
    holdings.some((holding) => fits(holding, pattern));
  return filters.some((patterns) => patterns.every(isHeld));
}

function excluding(question: Question, hierarchies: readonly Hierarchy[], holdings: readonly Holding[]): Question {
  if (holdings.length === 0) return question;
  const filter = {
    hierarchies: hierarchies.map((_, at) => question.hierarchies.length + at),
    tuples: holdings,
    except: true,
  };
  return {
    ...question,
    hierarchies: [...question.hierarchies, ...hierarchies],
    filters: [...question.filters, filter],
  };
}
