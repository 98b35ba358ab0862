export * from './error.ts';
export * as flight from './generated/arrow/flight/flight.ts';
export * as admin from './generated/colonnade/v1/admin.ts';
export * as query from './generated/colonnade/v1/query.ts';
