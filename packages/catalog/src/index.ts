export * from './layouts.ts';
export * from './segments.ts';
export * from './slots.ts';
export * from './tables.ts';
export * from './types.ts';
export * from './values.ts';
