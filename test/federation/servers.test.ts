import { afterAll, beforeAll, describe } from 'vitest';
import { pgbouncerInstalled } from '../support/pgbouncer.ts';
import { boundsTests } from './servers/bounds.ts';
import { changeTests } from './servers/changes.ts';
import { colonnadeTests } from './servers/colonnade.ts';
import { connectionTests } from './servers/connections.ts';
import { definitionTests } from './servers/definitions.ts';
import { failureTests } from './servers/failures.ts';
import { manualTests } from './servers/manual.ts';
import { poolerTests } from './servers/pooler.ts';
import { splitTests } from './servers/splits.ts';
import { type Sources, sourcesInstalled, startSources } from './sources.ts';

describe.skipIf(!sourcesInstalled)('foreign servers', () => {
  const sources = {} as Sources;
  beforeAll(async () => {
    Object.assign(sources, await startSources());
    await sources.pg.query(
      "CREATE TABLE pets AS SELECT n AS id, 'pet ' || n AS name FROM generate_series(1, 200000) n",
    );
    await sources.clickHouse.query(
      "CREATE TABLE pets ENGINE = Memory AS SELECT toInt32(number + 1) AS id, concat('pet ', toString(id)) AS name FROM numbers(200000)",
    );
  });
  afterAll(() => sources.stop?.());

  describe('a member with rows outside its bounds', () => boundsTests(sources));
  describe('definitions', () => definitionTests(sources));
  describe('connections', () => connectionTests(sources));
  describe.skipIf(!pgbouncerInstalled)('behind pgbouncer', () => poolerTests(sources));
  describe('a table that changes at its server', () => changeTests(sources));
  describe('a large PostgreSQL table', () => splitTests(sources));
  describe('the manual', () => manualTests(sources));
  describe('failures', () => failureTests(sources));
  describe('a postgres_fdw server that is Colonnade', () => colonnadeTests(sources));
});
