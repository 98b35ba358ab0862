// Prints what Kysely gets from the server that libpq's variables name.
import { Kysely, Migrator, PostgresDialect, sql } from 'kysely';
import { jsonArrayFrom } from 'kysely/helpers/postgres';
import pg from 'pg';
import { show } from './show.js';

const migrations = {
  '1 create': {
    async up({ schema }) {
      await schema.createType('species').asEnum(['cat', 'dog']).execute();
      await schema
        .createTable('owners')
        .addColumn('id', 'serial', (column) => column.primaryKey())
        .addColumn('name', 'varchar(30)', (column) => column.notNull())
        .execute();
      await schema
        .createTable('pets')
        .addColumn('id', 'integer', (column) => column.generatedAlwaysAsIdentity().primaryKey())
        .addColumn('owner', 'integer', (column) => column.references('owners.id'))
        .addColumn('species', sql`species`)
        .execute();
    },
  },
  '2 change': {
    async up(db) {
      await db.schema
        .alterTable('pets')
        .addColumn('age', 'int2', (column) => column.defaultTo(1))
        .execute();
      await db.schema.createIndex('by_owner').on('pets').column('owner').execute();
      await db.schema
        .createView('cats')
        .as(db.selectFrom('pets').select('id').where('species', '=', 'cat'))
        .execute();
    },
    down: ({ schema }) => schema.dropView('cats').execute(),
  },
};

const db = new Kysely({ dialect: new PostgresDialect({ pool: new pg.Pool() }) });
const migrator = new Migrator({ db, provider: { getMigrations: async () => migrations } });

async function migrate(work) {
  const { error, results } = await work;
  if (error) throw error;
  return results;
}

show(await migrate(migrator.migrateUp()));
const { id } = await db.insertInto('owners').values({ name: 'Ada' }).returning('id').executeTakeFirst();
await db
  .insertInto('pets')
  .values(['cat', 'dog'].map((species) => ({ owner: id, species })))
  .execute();
// As when several copies of a program start together. One of them must find that there is nothing left to do.
show((await Promise.all([migrate(migrator.migrateToLatest()), migrate(migrator.migrateToLatest())])).flat());
show(await db.introspection.getTables());
const pets = (query) => query.selectFrom('pets').select(['species', 'age']).whereRef('owner', '=', 'owners.id');
show(
  await db
    .selectFrom('owners')
    .select((query) => ['name', jsonArrayFrom(pets(query).orderBy('id')).as('pets')])
    .execute(),
);
show(await migrate(migrator.migrateDown()));
await db.destroy();
