import { INTERVAL } from '@colonnade/catalog';
import { zoneFiles } from '@colonnade/executor';
import { parseValue, regionState } from '@colonnade/sql';
import { liveTable, type SystemTable } from '../statements/system-table.ts';

/** SET refuses a machine's own zone, and those that count leap seconds. */
const UNUSABLE = /^(localtime$|right\/)/;

export const PG_TIMEZONE_NAMES: SystemTable = liveTable('pg_timezone_names', ({ environment }) =>
  zoneFiles().flatMap((name) => {
    const state = UNUSABLE.test(name) ? undefined : regionState(name, environment.now);
    if (!state) return [];
    const offset = parseValue(`${state.secondsEast} seconds`, INTERVAL, 'UTC');
    return { name, abbrev: state.abbreviation, utc_offset: offset, is_dst: state.isSummer };
  }),
);
