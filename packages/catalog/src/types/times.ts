import { DATE, INTERVAL, TIME, TIMESTAMP, TIMESTAMPTZ } from '../types.ts';
import { ladder, modifier, pgType, type TypeDescription } from './description.ts';

const MOMENT = { category: 'D', cast: ladder('date', 'timestamp', 'timestamptz') };

export const TIMES = {
  date: { ...pgType('date', 1082, 1182, 4), ...MOMENT, type: DATE, physical: 'date', fileTypes: ['DATE'] },
  time: {
    ...pgType('time', 1083, 1183, 8),
    type: TIME,
    category: 'D',
    spell: ({ precision }) => `time${modifier(precision)} without time zone`,
    physical: 'time',
    cast: (from) => (from.kind.startsWith('timestamp') ? { context: 'assignment' } : undefined),
    fileTypes: ['TIME', 'TIME_NS'],
  },
  timestamp: {
    ...pgType('timestamp', 1114, 1115, 8),
    ...MOMENT,
    type: TIMESTAMP,
    spell: ({ precision }) => `timestamp${modifier(precision)} without time zone`,
    physical: 'timestamp',
    fileTypes: ['TIMESTAMP', 'TIMESTAMP_S', 'TIMESTAMP_MS', 'TIMESTAMP_NS'],
  },
  timestamptz: {
    ...pgType('timestamptz', 1184, 1185, 8),
    ...MOMENT,
    type: TIMESTAMPTZ,
    preferred: true,
    spell: ({ precision }) => `timestamp${modifier(precision)} with time zone`,
    physical: 'timestamptz',
    fileTypes: ['TIMESTAMP WITH TIME ZONE', 'TIMESTAMPTZ_NS'],
  },
  interval: {
    ...pgType('interval', 1186, 1187, 16),
    type: INTERVAL,
    category: 'T',
    preferred: true,
    physical: 'interval',
    equality: 'loose',
    cast: ladder('time', 'interval'),
    fileTypes: ['INTERVAL'],
  },
} satisfies Record<string, TypeDescription>;
