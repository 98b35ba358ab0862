export * from './autocommit.ts';
export * from './transaction.ts';
export * from './validate.ts';
