export * from './columns.ts';
export * from './remote-clusters.ts';
export * from './source.ts';
