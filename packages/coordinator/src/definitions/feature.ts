import { bindQuery } from '@colonnade/sql';
import type { Feature } from '../statements/features.ts';
import { createExtension } from './extensions.ts';
import { alterForeignTable } from './foreign/alter-foreign-table.ts';
import { dropForeignTable } from './foreign/foreign-tables.ts';
import { importSchema } from './foreign/import-schema.ts';
import { alterServer, createServer, dropServer } from './foreign/servers.ts';
import { userMapping } from './foreign/user-mappings.ts';
import { alterMember } from './members/alter-member.ts';
import { grant } from './roles/grant.ts';
import { grantRole } from './roles/memberships.ts';
import { alterRole, createRole, dropRole } from './roles/roles.ts';
import { createSchema, dropSchema } from './schemas.ts';
import { STATISTICS_READERS } from './statistics/read.ts';
import { alterStatistics, createStatistics, dropStatistics } from './statistics/statistics.ts';
import { attachIndex, tuneIndex } from './tables/alter-index.ts';
import { alterTable } from './tables/alter-table.ts';
import { createTable, createTableAs } from './tables/create-table.ts';
import { dropTable } from './tables/drop-table.ts';
import { createIndex, dropIndex } from './tables/indexes.ts';

export const definitions: Feature = {
  statements: {
    alterForeignTable: { writes: true, run: alterForeignTable },
    alterMember: { writes: true, run: alterMember },
    alterRole: { writes: true, listed: () => 'CREATE or ALTER of a user or role', run: alterRole },
    alterServer: { writes: true, listed: () => 'CREATE or ALTER of a server', run: alterServer },
    alterStatistics: { writes: true, run: alterStatistics },
    alterTable: { writes: true, run: alterTable },
    attachIndex: { writes: true, run: attachIndex },
    createExtension: { writes: true, run: createExtension },
    createIndex: { writes: true, run: createIndex },
    createRole: { writes: true, listed: () => 'CREATE or ALTER of a user or role', run: createRole },
    createSchema: { writes: true, run: createSchema },
    createServer: { writes: true, listed: () => 'CREATE or ALTER of a server', run: createServer },
    createStatistics: { read: STATISTICS_READERS, writes: true, run: createStatistics },
    createTable: {
      writes: true,
      listed: ({ definition }) => (definition.kind === 'remote' ? 'CREATE REMOTE TABLE' : undefined),
      run: createTable,
    },
    createTableAs: {
      writes: true,
      bind: (_, { query }, binding) => void bindQuery(query, binding),
      run: createTableAs,
    },
    dropForeignTable: { writes: true, run: dropForeignTable },
    dropIndex: { writes: true, run: dropIndex },
    dropRole: { writes: true, run: dropRole },
    dropSchema: { writes: true, run: dropSchema },
    dropServer: { writes: true, run: dropServer },
    dropStatistics: { writes: true, run: dropStatistics },
    dropTable: { writes: true, run: dropTable },
    grant: { writes: true, run: grant },
    grantRole: { writes: true, run: grantRole },
    importSchema: { writes: true, run: importSchema },
    tuneIndex: { writes: true, run: tuneIndex },
    userMapping: { writes: true, listed: ({ action }) => `${action.toUpperCase()} USER MAPPING`, run: userMapping },
  },
};
