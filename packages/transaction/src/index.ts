export { conflict } from './conflict.ts';
export { Counters } from './counters.ts';
export { logInInstalments } from './instalments.ts';
export type { Transaction } from './transaction.ts';
export { Transactions } from './transactions.ts';
export { leaderValidator, RECHECK_KEYS } from './validator.ts';
