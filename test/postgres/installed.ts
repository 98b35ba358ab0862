// How the drivers are run, and which of them this machine lacks.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';

export const PYTHON = '/usr/bin/python3';
const JDBC_JAR = '/usr/share/java/postgresql.jar';
export const JAVA = ['java', '-XX:TieredStopAtLevel=1', '-Duser.timezone=Europe/Paris', '-cp', JDBC_JAR];

function lacks(driver: string, [program, ...args]: string[], present = true) {
  const missing = !present || spawnSync(program!, args).status !== 0;
  if (missing && process.env.CI === 'true') throw new Error(`${driver} is not installed, and CI needs it`);
  return missing;
}

export const noPsycopg = lacks('psycopg', [PYTHON, '-c', 'import psycopg']);
export const noOdbc = lacks('ODBC', [PYTHON, '-c', 'import pyodbc; assert "PostgreSQL Unicode" in pyodbc.drivers()']);
export const noJdbc = lacks('JDBC', ['which', 'javac'], existsSync(JDBC_JAR));
export const noAsyncpg = lacks('asyncpg', [PYTHON, '-c', hasModules('asyncpg')]);
export const noSqlAlchemy = lacks('SQLAlchemy', [PYTHON, '-c', hasModules('sqlalchemy', 'pandas', 'psycopg2')]);
export const noNodeTools = lacks('test/tools/package.json', [
  'test',
  '-d',
  join(import.meta.dirname, '../tools/node_modules'),
]);

/** To import them would take seconds. */
function hasModules(...names: string[]) {
  return `from importlib.util import find_spec; assert all(map(find_spec, ${JSON.stringify(names)}))`;
}
