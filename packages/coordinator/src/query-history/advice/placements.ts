// Mirrors and shard keys that would keep the rows of frequent joins and groupings where they are.
import { hashFamily } from '@colonnade/catalog';
import { counted, formatSize, groupBy, present, quoteText } from '@colonnade/protocol';
import type { JoinNote, Notes } from '../../session/recording/entry.ts';
import { type Advice, columnNames, type Subject, type Subjects } from './advice.ts';

const LEAST_STATEMENTS = 2;
const LEAST_MOVED = 2 ** 18;
/** A mirror has at most these bytes, and this share of the rows of some table that it is joined to. */
const MIRROR = { bytes: 256 * 2 ** 20, share: 1 / 5 };
/** A key with fewer values, or more NULLs, would spread the rows unevenly. */
const KEY = { values: 1000, nulls: 0.1 };

interface Side {
  readonly subject: Subject;
  readonly columns: readonly number[];
}

/** One statement's join, with the bytes that the statement moved of its two tables. */
interface Use {
  readonly sides: readonly [Side, Side];
  readonly statement: Notes;
  readonly moved: number;
}

export function placementAdvice(history: readonly Notes[], subjects: Subjects): Advice[] {
  const uses = history.flatMap((statement) => statement.joins.flatMap((join) => useOf(join, statement, subjects)));
  const mirrors = new Set(
    uses.flatMap(({ sides: [a, b] }) => [a.subject, b.subject].filter((one) => isSmallBeside(one, [a, b]))),
  );
  const isMirror = (subject: Subject): boolean => mirrors.has(subject) || subject.table.placement.kind === 'mirror';
  const keys = chooseKeys(uses.filter(({ sides }) => !sides.some(({ subject }) => isMirror(subject))));
  return [...subjects.values()].flatMap((subject): Advice[] => {
    const { name, table } = subject;
    const { placement } = table;
    const cost = costOf(uses.filter(({ sides }) => sides.some((side) => side.subject === subject)));
    if (!cost || placement.kind === 'mirror') return [];
    const problem = `${cost} to join or group ${name}.`;
    if (mirrors.has(subject))
      return [
        {
          problem: `${problem} It is small enough to be on every node.`,
          remedy: `ALTER TABLE ${name} SET (shard = all)`,
        },
      ];
    const key = keys.get(subject);
    if (!key || (placement.kind === 'sharded' && `${placement.key}` === `${key}`)) return [];
    const columns = columnNames(subject, key);
    const remedy = `ALTER TABLE ${name} SET (shard_key = ${quoteText(columns)})`;
    return [{ problem: `${problem} Most of that work is by ${columns}, which is not its shard key.`, remedy }];
  });
}

function useOf([left, leftColumns, right, rightColumns]: JoinNote, statement: Notes, subjects: Subjects): Use[] {
  const [a, b] = [subjects.get(left), subjects.get(right)];
  if (!a || !b) return [];
  const moved = statement.moved.reduce(
    (sum, [table, bytes]) => sum + (table === left || table === right ? bytes : 0),
    0,
  );
  return [
    {
      sides: [
        { subject: a, columns: leftColumns },
        { subject: b, columns: rightColumns },
      ],
      statement,
      moved,
    },
  ];
}

function isSmallBeside({ bytes, statistics }: Subject, sides: readonly Side[]): boolean {
  return (
    bytes <= MIRROR.bytes && sides.some(({ subject }) => statistics.rows <= subject.statistics.rows * MIRROR.share)
  );
}

/** Nothing if it is too little to act on. */
function costOf(uses: readonly Use[]): string | undefined {
  const moving = groupBy(
    uses.filter(({ moved }) => moved > 0),
    ({ statement }) => statement,
  );
  const bytes = [...moving.values()].reduce((sum, own) => sum + Math.max(...own.map(({ moved }) => moved)), 0);
  if (moving.size < LEAST_STATEMENTS || bytes < LEAST_MOVED) return undefined;
  return `${counted(moving.size, 'query', 'queries')} moved ${formatSize(bytes)} between nodes`;
}

/** The joins that weigh most choose first. One that moves nothing today counts too, so that a good key stays. */
function chooseKeys(uses: readonly Use[]): Map<Subject, readonly number[]> {
  const joins = [
    ...groupBy(uses, ({ sides }) => sides.map(({ subject, columns }) => `${subject.name} ${columns}`).join()).values(),
  ]
    .map((same) => {
      const { sides } = present(same[0]);
      const rows = [...new Set(sides.map(({ subject }) => subject))].reduce((sum, one) => sum + one.statistics.rows, 0);
      return { sides, weight: same.length * rows };
    })
    .filter(({ sides }) => canBeKeys(sides))
    .sort((a, b) => b.weight - a.weight);
  const keys = new Map<Subject, readonly number[]>();
  for (const { sides } of joins) {
    if (sides.some(({ subject, columns }) => `${keys.get(subject) ?? columns}` !== `${columns}`)) continue;
    for (const { subject, columns } of sides) keys.set(subject, columns);
  }
  return keys;
}

function canBeKeys([a, b]: Use['sides']): boolean {
  const families = ({ subject, columns }: Side): unknown[] =>
    columns.map((id) => {
      const column = subject.table.columns.find((one) => one.id === id);
      return column && hashFamily(column.type);
    });
  const spreads = ({ subject: { statistics }, columns }: Side): boolean =>
    new Set(columns).size === columns.length &&
    columns.some((id) => {
      const { distinct = 0, nulls = 0 } = statistics.columns.get(id) ?? {};
      return distinct >= KEY.values && nulls <= statistics.rows * KEY.nulls;
    });
  if (a.subject === b.subject && `${a.columns}` !== `${b.columns}`) return false;
  return families(a).every(Boolean) && `${families(a)}` === `${families(b)}` && spreads(a) && spreads(b);
}
