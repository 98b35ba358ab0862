import { TEXT } from '@colonnade/catalog';
import type { Feature } from '../statements/features.ts';
import { setDefaultModes } from './driver-settings.ts';
import { set, show, shownName } from './settings.ts';

export const settings: Feature = {
  statements: {
    set: { writes: false, run: set },
    setDefaultModes: { writes: false, run: setDefaultModes },
    show: { writes: false, describe: (statement) => [{ name: shownName(statement), type: TEXT }], run: show },
  },
};
