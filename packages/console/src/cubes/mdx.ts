// From what the user has chosen to the text of a query.
import type { Hierarchy, Measure } from './load-model.ts';

export const AREAS = ['Unused', 'Rows', 'Columns', 'Filter'] as const;

/** A member's name, after those of its ancestors. */
export type Path = readonly (string | null)[];

/** A hierarchy that is in use, down to one of its levels. */
export interface Placed {
  readonly hierarchy: Hierarchy;
  readonly area: (typeof AREAS)[number];
  /** From 1. */
  readonly depth: number;
  /** The one that a filter keeps. Without one, it keeps all. */
  readonly member?: Path | undefined;
}

export interface Layout {
  readonly placed: readonly Placed[];
  readonly measures: readonly Measure[];
  readonly totals: boolean;
}

const bracketed = (name: string): string => `[${name.replaceAll(']', ']]')}]`;

const downTo = ({ hierarchy, depth }: Placed): string =>
  `Descendants(${hierarchy.id}.DefaultMember, ${hierarchy.levels[depth - 1]?.id}, SELF_AND_BEFORE)`;

const levelOf = ({ hierarchy, depth }: Placed): string => `${hierarchy.levels[depth - 1]?.id}.Members`;

/** Only the deepest members of one hierarchy are broken down by the next, so a total is a single row. */
function nested(fields: readonly Placed[]): string[] {
  const part = (opened: number): string =>
    fields
      .map((field, at) =>
        at < opened ? levelOf(field) : at > opened ? `{${field.hierarchy.id}.DefaultMember}` : downTo(field),
      )
      .join(' * ');
  if (fields.length < 2) return fields.map(downTo);
  return [`Hierarchize(${fields.map((_, at) => part(at)).reduce((all, next) => `Union(${all},\n    ${next})`)})`];
}

const memberOf = ({ hierarchy, member }: Placed): string[] =>
  member ? [hierarchy.id + member.map((name) => (name === null ? '.[#null]' : `.&${bracketed(name)}`)).join('')] : [];

export function pivotQuery(cube: string, { placed, measures }: Layout): string {
  const within = (wanted: Placed['area']): Placed[] => placed.filter(({ area }) => area === wanted);
  const columns = [...nested(within('Columns')), `{${measures.map(({ id }) => id).join(', ')}}`];
  const rows = nested(within('Rows'));
  const kept = within('Filter').flatMap(memberOf);
  const axes = [
    `  NON EMPTY ${columns.join('\n    * ')} ON COLUMNS`,
    ...rows.map((set) => `  NON EMPTY ${set} ON ROWS`),
  ];
  return `SELECT\n${axes.join(',\n')}\nFROM ${bracketed(cube)}${kept.length > 0 ? `\nWHERE (${kept.join(', ')})` : ''}`;
}

const quoted = (text: string): string => `"${text.replaceAll('"', '""')}"`;

/** Its rows begin with the paths of the level's members: all, or those whose names have this beginning. */
export function membersQuery(cube: string, field: Placed, beginning?: string): string {
  const name = `${field.hierarchy.id}.CurrentMember.Name`;
  const members = beginning
    ? `Filter(${levelOf(field)}, ${name} >= ${quoted(beginning)} AND ${name} < ${quoted(`${beginning}\uffff`)})`
    : levelOf(field);
  return `SELECT {[Measures].[contributors.COUNT]} ON COLUMNS, NON EMPTY ${members} ON ROWS FROM ${bracketed(cube)}`;
}
