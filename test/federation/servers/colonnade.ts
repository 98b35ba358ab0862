// The other Colonnade is another database of the same cluster, reached through one of its data nodes.
import { connect, type Database, parseUrl } from '@colonnade/client';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { succeed } from '../../support/cluster.ts';
import { failure, lines, script } from '../../support/sql.ts';
import type { Sources } from '../sources.ts';

export function colonnadeTests(sources: Sources) {
  let far: Database;
  let options: (database: string) => string;
  let login: string;
  beforeAll(async () => {
    const { url } = sources.cluster.nodes[0]!;
    const { hosts, user, password } = parseUrl(url);
    for (const verb of ['create', 'release']) await succeed([verb, 'far', '--url', url]);
    far = await connect({ url, database: 'far' });
    options = (database) =>
      `FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host '127.0.0.1', port '${hosts[0]!.port}', dbname '${database}')`;
    login = `OPTIONS (user '${user}', password '${password}')`;
    await script(
      far,
      "CREATE TABLE notes (id int, tag char(3), size numeric); INSERT INTO notes SELECT n, 't' || n % 3, n / 2.0 FROM generate_series(1, 1000) n",
    );
    await script(
      sources.db,
      `CREATE SERVER twin ${options('far')}; CREATE USER MAPPING FOR admin SERVER twin ${login};
      CREATE SCHEMA twin; IMPORT FOREIGN SCHEMA public FROM SERVER twin INTO twin`,
    );
  });
  afterAll(() => far?.close());

  test('is sent what only Colonnade computes', async () => {
    const sql =
      "SELECT tag, to_char(sum(size), 'FM999999.0'), approx_count_distinct(tag) FROM twin.notes GROUP BY tag ORDER BY tag LIMIT 1";
    expect(await lines(sources.db, sql)).toEqual(['t0 |83416.5|1']);
    expect(await sources.traffic(sql)).toEqual([
      { site: 'server twin', sql: expect.stringContaining('approx_count_distinct'), rows: 1 },
    ]);
  });

  test("the other database's locale does not order our text", async () => {
    await succeed(['create', 'turkish', '--locale', 'tr_TR', '--url', sources.cluster.nodes[0]!.url]);
    await succeed(['release', 'turkish', '--url', sources.cluster.nodes[0]!.url]);
    const turkish = await connect({ url: sources.cluster.nodes[0]!.url, database: 'turkish' });
    const sql = (table: string) => `SELECT max(w), count(*) FILTER (WHERE w < 'a'), max(upper(w)) FROM ${table}`;
    await turkish.execute("CREATE TABLE words AS SELECT unnest(ARRAY['a', 'i', 'Z']) AS w");
    expect(await lines(turkish, `${sql('words')} WHERE w <> 'Z'`)).toEqual(['i|0|İ']);
    await turkish.close();
    await script(
      sources.db,
      `CREATE SERVER turkish ${options('turkish')}; CREATE USER MAPPING FOR admin SERVER turkish ${login};
      CREATE FOREIGN TABLE twin.words (w text) SERVER turkish OPTIONS (schema_name 'public')`,
    );
    expect(await lines(sources.db, sql('twin.words'))).toEqual(['i|1|Z']);
    await sources.db.execute('DROP SERVER turkish CASCADE');
  });

  test('a column that is declared as text has the text that its type prints', async () => {
    await far.execute(`CREATE TABLE printed AS
      SELECT 'a'::char(3) AS a, true AS b, '::1'::inet AS c, '[1]'::json AS d, ARRAY[1] AS e, NULL::json AS f`);
    await sources.db.execute(
      `CREATE FOREIGN TABLE twin.printed (a text, b text, c text, d text, e text, f text) SERVER twin
      OPTIONS (schema_name 'public')`,
    );
    expect(await lines(sources.db, 'SELECT *, f IS NULL FROM twin.printed')).toEqual(['a  |t|::1|[1]|{1}||t']);
  });

  test('a column that changes there is noticed, though the table is remembered', async () => {
    const { db } = sources;
    const first = 'SELECT id, size FROM twin.notes WHERE id = 1';
    expect(await lines(db, first)).toEqual(['1|0.5']);
    await far.execute('CREATE TABLE unrelated (a int)');
    expect(await lines(db, first)).toEqual(['1|0.5']);
    await script(far, 'ALTER TABLE notes DROP COLUMN size; ALTER TABLE notes ADD COLUMN size date');
    expect(await failure(db, first)).toMatch(/^42804 server "twin": column "size" is date/);
    await script(far, 'ALTER TABLE notes DROP COLUMN size; ALTER TABLE notes ADD COLUMN size int DEFAULT 7');
    expect(await lines(db, first)).toEqual(['1|7']);
  });

  test('the call that stays open gives each query its own rows, and checks the login each time', async () => {
    const { db } = sources;
    await script(
      far,
      `CREATE USER visitor PASSWORD 'first'; CREATE VIEW many AS SELECT n FROM generate_series(1, 3000000) n;
      GRANT SELECT ON many TO visitor`,
    );
    await script(
      db,
      `CREATE SERVER visited ${options('far')}; CREATE FOREIGN TABLE many (n int) SERVER visited;
      CREATE USER MAPPING FOR admin SERVER visited OPTIONS (user 'visitor', password 'first')`,
    );
    const few = () => lines(db, 'SELECT n FROM many WHERE n < 3 ORDER BY 1');
    expect([await few(), await few()]).toEqual([
      ['1', '2'],
      ['1', '2'],
    ]);
    for await (const _ of db.stream('TABLE many')) break;
    expect(await few()).toEqual(['1', '2']);
    expect(await failure(db, 'SELECT sum(1 / (n - 9)) FROM many')).toMatch(/^22012 server "visited"/);
    expect(await few()).toEqual(['1', '2']);
    await far.execute("ALTER USER visitor PASSWORD 'second'");
    expect(await failure(db, 'SELECT n FROM many WHERE n < 3')).toMatch(/^08004 server "visited"/);
  });

  test('a foreign table that leads back to itself is an error', async () => {
    await script(
      sources.db,
      `CREATE SERVER self ${options('main')}; CREATE USER MAPPING FOR admin SERVER self ${login}; CREATE FOREIGN TABLE loop (a int) SERVER self`,
    );
    for (const _ of ['first', 'remembered'])
      expect(await failure(sources.db, 'TABLE loop')).toMatch(/^42P17 server "self"/);
  });
}
