// Prints what TypeORM gets from the server that libpq's variables name.
import { DataSource, EntitySchema } from 'typeorm';
import { show } from './show.js';

const id = { type: 'integer', primary: true, generated: true };

function open(added) {
  const state = { type: 'enum', enum: ['draft', 'out'], default: 'draft' };
  const entities = [
    { name: 'label', columns: { id, name: { type: 'varchar', length: 40, unique: true, comment: 'As printed' } } },
    {
      name: 'album',
      columns: { id, state, price: { type: 'numeric', precision: 6, scale: 2, nullable: true }, ...added },
      relations: { label: { type: 'many-to-one', target: 'label', cascade: true, onDelete: 'CASCADE' } },
      indices: [{ columns: ['state'] }],
      checks: [{ expression: 'price >= 0' }],
    },
  ];
  return new DataSource({
    type: 'postgres',
    entities: entities.map((entity) => new EntitySchema(entity)),
  }).initialize();
}

for (const [round, added] of [{}, { tags: { type: 'text', array: true, default: '{}' } }].entries()) {
  const db = await open(added);
  const pending = async () => (await db.driver.createSchemaBuilder().log()).upQueries.map(({ query }) => query);
  show(await pending());
  await db.synchronize();
  show(await pending());
  const albums = db.getRepository('album');
  show(await albums.save({ price: '9.50', label: { name: `Label ${round}` } }));
  show(await albums.findAndCount({ relations: { label: true }, order: { id: 'ASC' }, take: 5 }));
  await db.destroy();
}
