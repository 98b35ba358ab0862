import { freeName } from '../free-name.ts';
import { findSequence, relationNamesIn } from '../lookup.ts';
import type { Draft } from '../replay/draft.ts';
import { type Sequence, sequenceRecord } from '../sequences/sequence.ts';
import { type ObjectKind, relationName } from './kind.ts';

export const sequences: ObjectKind<Sequence> = {
  record: sequenceRecord,
  label: ({ name }) => `sequence "${name}"`,
  // A restored table must not take the sequence of another that has made way for it.
  key: ({ schema, name, ownedBy }) => `${schema}.${ownedBy?.table}.${name}`,
  sharedNames: ({ schema, name }) => [relationName(schema, name)],
  container: ({ schema }) => schema,
  owner: ({ owner }) => owner,
  partOf: ({ ownedBy }) => (ownedBy ? [ownedBy.table] : []),
  needs: () => [],
  fits({ id, ownedBy, identity }, { tables }): boolean {
    const column = tables.get(ownedBy?.table ?? -1)?.columns.find((other) => other.id === ownedBy?.column);
    return identity ? column?.identity?.sequence === id : column !== undefined;
  },
  afterPut: (draft, { id, run }) => forgetRuns(draft, id, run.number),
  afterDrop: (draft, id) => forgetRuns(draft, id, Infinity),
  adapt(sequence, state, notice) {
    const { schema, name, ownedBy } = sequence;
    const [taken, namesake] = [new Set(relationNamesIn(state, schema)), findSequence(state, schema, name)];
    if (!taken.has(name) || (namesake && !namesake.ownedBy && !ownedBy)) return sequence;
    const free = freeName(name, 'restored', taken);
    notice(`sequence "${name}" is now "${free}", since its name is taken`);
    return { ...sequence, name: free };
  },
};

function forgetRuns(draft: Draft, id: number, before: number): void {
  if (before === 0) return;
  for (const run of draft.state.positions.keys())
    if (run.startsWith(`${id}.`) && Number(run.split('.')[1]) < before) draft.map('positions').delete(run);
}
