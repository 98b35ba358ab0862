import { present } from '@colonnade/protocol';
import type { CreateSchemaStmt, DropStmt } from 'libpg-query';
import type { Statement } from '../../statement/statement.ts';
import { Cursor } from '../cursor.ts';
import { tableNameOfParts } from '../names.ts';
import { itemsOf, refuseClauses, stringsOf } from '../tree.ts';
import { dropPublication } from './publications.ts';
import { roleMeant } from './roles.ts';

export function createSchema(tree: CreateSchemaStmt, text: string): Statement {
  const owner = tree.authrole && roleMeant(tree.authrole);
  const elements = tree.schemaElts && elementsIn(text);
  return { kind: 'createSchema', name: tree.schemaname, owner, ifNotExists: tree.if_not_exists ?? false, elements };
}

/** Each begins with CREATE or GRANT. Within one, those words come only after GRANT, WITH, AS, a comma or a dot. */
function elementsIn(text: string): string[] {
  const cursor = new Cursor(text);
  const starts: number[] = [];
  for (let last = cursor.take(); cursor.peek() && !cursor.sees(';'); last = cursor.take()) {
    const begins = (cursor.sees('create') || cursor.sees('grant')) && !/^(grant|with|as|,|\.)$/i.test(last.text);
    if (begins) starts.push(present(cursor.peek()).start);
  }
  return starts.map((start, at) => text.slice(start, starts[at + 1]));
}

const RELATION_KEYWORDS: Readonly<Record<string, 'table' | 'view' | 'materialized view'>> = {
  OBJECT_TABLE: 'table',
  OBJECT_VIEW: 'view',
  OBJECT_MATVIEW: 'materialized view',
};

export function drop(tree: DropStmt): Statement | undefined {
  const options = { ifExists: tree.missing_ok ?? false, cascade: tree.behavior === 'DROP_CASCADE' };
  if (tree.removeType === 'OBJECT_PUBLICATION') return dropPublication(tree);
  if (tree.removeType === 'OBJECT_SCHEMA') return { kind: 'dropSchema', names: stringsOf(tree.objects), ...options };
  if (tree.removeType === 'OBJECT_FOREIGN_SERVER')
    return { kind: 'dropServer', names: stringsOf(tree.objects), ...options };
  const keyword = RELATION_KEYWORDS[present(tree.removeType)];
  if (!keyword && tree.removeType !== 'OBJECT_INDEX' && tree.removeType !== 'OBJECT_FOREIGN_TABLE') return undefined;
  const tables = (tree.objects ?? []).map((name) => tableNameOfParts(stringsOf(itemsOf(name))));
  if (tree.removeType === 'OBJECT_INDEX') {
    const concurrently = tree.concurrent ?? false;
    refuseClauses({
      'DROP INDEX CONCURRENTLY of several indexes, or with CASCADE,':
        concurrently && (options.cascade || tables.length > 1),
    });
    return { kind: 'dropIndex', names: tables, ...options, concurrently };
  }
  if (tree.removeType === 'OBJECT_FOREIGN_TABLE') return { kind: 'dropForeignTable', tables, ...options };
  return { kind: 'dropTable', keyword: present(keyword), tables, ...options };
}
