import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { resultOf } from '../api.ts';
import { count } from '../format.ts';
import { Choice } from '../parts/choice.tsx';
import { Find, matches } from '../parts/find.tsx';
import { Waiting } from '../parts/states.tsx';
import { useLoaded } from '../use-loaded.ts';
import { membersQuery, type Path, type Placed } from './mdx.ts';

const MAX_OFFERED = 200;

export interface FieldProps {
  readonly database: string;
  readonly cube: string;
  readonly field: Placed;
  change(field: Placed): void;
}

const labelOf = (path: Path): string => path.map((name) => name ?? 'NULL').join(' / ');

/** Of a level with more members than a reply holds, the others are found by how their names begin. */
export function MemberChoice({ database, cube, field, change }: FieldProps): VNode {
  const { depth, member } = field;
  const [wanted, setWanted] = useState('');
  const load = async (sql: string, signal: AbortSignal): Promise<{ paths: Path[]; truncated: boolean }> => {
    const { rows, truncated } = await resultOf({ database, sql, mdx: { totals: false } }, signal);
    return { paths: rows.map((row) => row.slice(0, depth)), truncated };
  };
  const all = membersQuery(cube, field);
  const first = useLoaded(all, (signal) => load(all, signal));
  const search = first.value?.truncated && wanted !== '' ? membersQuery(cube, field, wanted) : '';
  const others = useLoaded(search, async (signal) => (search ? (await load(search, signal)).paths : []));
  return (
    <Waiting for={first}>
      {({ paths, truncated }) => {
        const found = [...(others.value ?? []), ...paths.filter((path) => matches(labelOf(path), wanted))];
        const candidates = [...found.slice(0, MAX_OFFERED), ...(member ? [member] : [])];
        const offered = [...new Map(candidates.map((path) => [JSON.stringify(path), path])).values()];
        return (
          <>
            <Find label="Find a member" text={wanted} setText={setWanted} />
            <Choice
              label="Member"
              options={['All', ...offered.map(labelOf)]}
              chosen={1 + offered.findIndex((path) => JSON.stringify(path) === JSON.stringify(member))}
              choose={(at) => change({ ...field, member: offered[at - 1] })}
            />
            {found.length > MAX_OFFERED && <small class="quiet">These are {MAX_OFFERED}. Type to find others.</small>}
            {found.length === 0 && others.value && <small class="quiet">No member matches.</small>}
            {truncated && search && (
              <small class="quiet">
                Past the first {count(paths.length)},{' '}
                {others.error ? 'no name is found' : 'type exactly how a name begins'}.
              </small>
            )}
          </>
        );
      }}
    </Waiting>
  );
}
