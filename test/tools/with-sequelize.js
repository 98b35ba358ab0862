// Prints what Sequelize gets from the server that libpq's variables name.
import { DataTypes, Sequelize } from 'sequelize';
import { show } from './show.js';

const { PGUSER, PGPASSWORD, PGHOST: host, PGPORT: port, PGDATABASE } = process.env;
const db = new Sequelize(PGDATABASE, PGUSER, PGPASSWORD, { dialect: 'postgres', host, port, logging: false });
const options = { timestamps: false };
const Team = db.define('team', { name: { type: DataTypes.STRING, unique: true, allowNull: false } }, options);
// An ENUM is left out, since Sequelize makes its type with DO.
const columns = { place: DataTypes.STRING(10), goals: { type: DataTypes.INTEGER, defaultValue: 0 } };
const Player = db.define('player', columns, { ...options, indexes: [{ fields: ['goals'] }] });
Team.hasMany(Player);

await db.sync();
await Team.create({ name: 'Reds', players: [{ place: 'wing' }] }, { include: Player });
await Team.create({ name: 'Reds' }).catch((error) => show([error.name, error.fields]));
await Player.create({ teamId: 9 }).catch((error) => show([error.name, error.table, error.index]));
const schema = db.getQueryInterface();
await schema.addColumn('teams', 'founded', DataTypes.DATEONLY);
await schema.changeColumn('players', 'goals', { type: DataTypes.BIGINT, allowNull: false });
show((await schema.showAllTables()).sort());
show(Object.entries(await schema.describeTable('players')).sort());
show((await schema.showIndex('players')).map(({ name, unique, fields }) => [name, unique, fields]));
show(await schema.getForeignKeyReferencesForTable('players'));
await db.sync({ alter: true });
await Player.increment('goals', { where: { place: 'wing' } });
show(await Team.findAndCountAll({ include: Player, limit: 5 }));
await db.drop({});
await db.close();
