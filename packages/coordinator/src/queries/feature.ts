import { TEXT } from '@colonnade/catalog';
import { unsupported } from '@colonnade/protocol';
import { bindQuery } from '@colonnade/sql';
import type { Feature } from '../statements/features.ts';
import { fieldsOfRows } from '../statements/result.ts';
import { explain, explainSelect } from './explain.ts';
import { startSelect } from './select.ts';
import { setConfigQuery } from './set-config.ts';

export const queries: Feature = {
  statements: {
    select: {
      writes: false,
      traffic: 'read',
      bind: (_, { query }, binding) => fieldsOfRows(bindQuery(query, binding)),
      explain: explainSelect,
      stream: startSelect,
    },
    explain: {
      writes: ({ analyze, statement }, others) => analyze && others.writes(statement),
      bind(context, { statement }, binding, others) {
        others.descriptorOf(statement).bind?.(context, statement, binding, others);
        return [{ name: 'QUERY PLAN', type: TEXT }];
      },
      run: explain,
    },
    setConfig: setConfigQuery,
    empty: { writes: false, run: () => ({ tag: '' }) },
    connection: {
      writes: false,
      run: (_, { name }) => Promise.reject(unsupported(`${name} outside the PostgreSQL protocol`)),
    },
  },
};
