export * from './coalesce.ts';
export * from './commit-log.ts';
export * from './follower.ts';
export * from './keeper.ts';
export * from './log-file.ts';
export * from './remote-log.ts';
