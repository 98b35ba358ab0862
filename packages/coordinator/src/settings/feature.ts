import { TEXT } from '@colonnade/catalog';
import { CATALOG_SCHEMA } from '../names/search-path.ts';
import type { Feature } from '../statements/features.ts';
import { alterDefault } from './alter-default.ts';
import { PG_DB_ROLE_SETTING } from './defaults.ts';
import { setDefaultModes } from './driver-settings.ts';
import { ALL_FIELDS, PG_SETTINGS, showAll } from './listing.ts';
import { set, show, shownName } from './settings.ts';
import { PG_TIMEZONE_NAMES } from './time-zones.ts';

export const settings: Feature = {
  statements: {
    alterDefault,
    set: { writes: false, beforeSnapshot: true, run: set },
    setDefaultModes: { writes: false, beforeSnapshot: true, run: setDefaultModes },
    show: {
      writes: false,
      beforeSnapshot: true,
      describe: ({ name }) => (name === 'all' ? ALL_FIELDS : [{ name: shownName(name), type: TEXT }]),
      run: (context, { name }) => (name === 'all' ? showAll(context) : show(context, name)),
    },
  },
  systemTables: { [CATALOG_SCHEMA]: [PG_DB_ROLE_SETTING, PG_SETTINGS, PG_TIMEZONE_NAMES] },
};
