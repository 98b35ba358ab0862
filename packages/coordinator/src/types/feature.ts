import type { Feature } from '../statements/features.ts';
import { alterType, dropType } from './alter-type.ts';
import { alterComposite, createComposite } from './composites.ts';
import { alterDomain, createDomain } from './domains.ts';
import { alterEnum, createEnum } from './enums.ts';
import { DOMAIN_READERS, ENUM_READERS, TYPE_READERS } from './read.ts';
import { COMPOSITE_READERS } from './read-composites.ts';

export const definedTypes: Feature = {
  statements: {
    createEnum: { read: ENUM_READERS, writes: true, run: createEnum },
    alterEnum: { writes: true, run: alterEnum },
    createComposite: { read: COMPOSITE_READERS, writes: true, run: createComposite },
    alterComposite: { writes: true, run: alterComposite },
    createDomain: { read: DOMAIN_READERS, writes: true, run: createDomain },
    alterDomain: { writes: true, run: alterDomain },
    alterType: { read: TYPE_READERS, writes: true, run: alterType },
    dropType: { writes: true, run: dropType },
  },
};
