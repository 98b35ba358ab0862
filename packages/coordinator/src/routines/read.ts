import { ColonnadeError, present } from '@colonnade/protocol';
import {
  type Body,
  bodiesOf,
  bodyOf,
  grantClauses,
  type Readers,
  type Statement,
  stringsOf,
  tableNameOfParts,
} from '@colonnade/sql';
import { relabellingReaders } from '../statements/relabelling.ts';
import { readAggregate, readFunction, readTraits } from './read-definitions.ts';
import type { Noun, RoutineChange, RoutineName } from './statements.ts';

const NOUNS: Readonly<Record<string, Noun>> = {
  OBJECT_FUNCTION: 'function',
  OBJECT_AGGREGATE: 'aggregate',
  OBJECT_ROUTINE: 'routine',
};

type Node = Body<'RenameStmt'>['object'];

function routineName(noun: Noun, { objname, objargs, args_unspecified }: Body<'ObjectWithArgs'>): RoutineName {
  return {
    noun,
    name: tableNameOfParts(stringsOf(objname)),
    types: args_unspecified ? undefined : bodiesOf(objargs, 'TypeName'),
  };
}

const namesOf = (noun: Noun, nodes: Body<'DropStmt'>['objects']): RoutineName[] =>
  bodiesOf(nodes, 'ObjectWithArgs').map((name) => routineName(noun, name));

function altered(type: string | undefined, object: Node, change: () => RoutineChange): Statement | undefined {
  const noun = NOUNS[type ?? ''];
  return (
    noun && { kind: 'alterRoutine', routine: routineName(noun, bodyOf(object, 'ObjectWithArgs')), change: change() }
  );
}

export const ROUTINE_READERS: Readers = {
  CreateFunctionStmt: readFunction,
  DefineStmt: readAggregate,
  AlterFunctionStmt: ({ objtype, func, actions }) =>
    altered(objtype, { ObjectWithArgs: present(func) }, () => ({
      kind: 'traits',
      traits: readTraits(bodiesOf(actions, 'DefElem')),
    })),
  ...relabellingReaders(altered),
  CommentStmt({ objtype = '', object, comment = '' }) {
    const noun = NOUNS[objtype];
    return (
      noun && { kind: 'commentOnRoutine', routine: routineName(noun, bodyOf(object, 'ObjectWithArgs')), text: comment }
    );
  },
  DropStmt({ removeType = '', objects, missing_ok: ifExists = false, behavior }) {
    const noun = NOUNS[removeType];
    return (
      noun && {
        kind: 'dropRoutine',
        noun,
        routines: namesOf(noun, objects),
        ifExists,
        cascade: behavior === 'DROP_CASCADE',
      }
    );
  },
  GrantStmt(tree) {
    if (!NOUNS[tree.objtype ?? '']) return undefined;
    const other = bodiesOf(tree.privileges, 'AccessPriv').find(({ priv_name }) => priv_name !== 'execute');
    if (other)
      throw new ColonnadeError('0LP01', `invalid privilege type ${other.priv_name?.toUpperCase()} for function`);
    const isAll = tree.targtype === 'ACL_TARGET_ALL_IN_SCHEMA';
    return {
      kind: 'grantExecute',
      ...grantClauses(tree),
      routines: isAll ? [] : namesOf('routine', tree.objects),
      schemas: isAll ? stringsOf(tree.objects) : [],
    };
  },
};
