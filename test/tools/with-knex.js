// Prints what Knex gets from the server that libpq's variables name.
import knex from 'knex';
import { show } from './show.js';

const migrations = {
  create: {
    up: ({ schema }) =>
      schema
        .createTable('shops', (table) => {
          table.increments();
          table.string('name').notNullable().unique().comment('On its sign');
          table.enu('kind', ['stall', 'store']).defaultTo('stall');
          table.timestamps(true, true);
        })
        .createTable('sales', (table) => {
          table.bigIncrements();
          table.integer('shop').references('shops.id').onDelete('CASCADE').index();
          table.decimal('total', 8, 2);
          table.jsonb('items');
        }),
    down: ({ schema }) => schema.dropTable('sales').dropTable('shops'),
  },
  change: {
    up: ({ schema }) =>
      schema.alterTable('sales', (table) => {
        table.decimal('total', 12, 2).notNullable().defaultTo(0).alter();
        table.renameColumn('items', 'basket');
        table.enu('paid', ['cash', 'card'], { useNative: true, enumName: 'payment' });
      }),
    down: ({ schema }) => schema.alterTable('sales', (table) => table.dropColumn('paid')),
  },
};
const migrationSource = {
  getMigrations: async () => Object.keys(migrations),
  getMigrationName: (name) => name,
  getMigration: async (name) => migrations[name],
};

const db = knex({ client: 'pg', connection: {}, migrations: { migrationSource } });
show(await db.migrate.up());
show(await db('shops').insert([{ name: 'Corner' }, { name: 'Quay' }], ['id', 'kind']));
await db.transaction((inside) =>
  inside('sales').insert([1, 1, 2].map((shop) => ({ shop, total: 2.5, items: { n: shop } }))),
);
show(await db.migrate.latest());
show([await db.schema.hasTable('sales'), await db.schema.hasColumn('sales', 'items')]);
for (const table of ['shops', 'sales']) {
  for (const [name, column] of Object.entries(await db(table).columnInfo()).sort()) {
    // PostgreSQL shows the cast that a quoted default implies, and we do not.
    show([name, { ...column, defaultValue: column.defaultValue?.replace(/'::(text|numeric)$/, "'") }]);
  }
}
show(await db('shops').insert({ name: 'Quay', kind: 'store' }).onConflict('name').merge(['kind']).returning('id'));
show(await db('sales').join('shops', 'shops.id', 'shop').select('name').sum('total').groupBy('name').orderBy('name'));
show(await db('sales').whereJsonPath('basket', '$.n', '>', 1).select('id', 'basket'));
show(await db.migrate.rollback(undefined, true));
await db.destroy();
