export * from './accounts/index.ts';
export * from './jobs/index.ts';
export * from './models/index.ts';
export {
  backOff,
  clientSettings,
  createDynamoClient,
  Deadline,
  deleteExpired,
  ensureTable,
  idFor,
  isThrottle,
  isUnavailable,
  noSuchModel,
  Table,
  unavailable,
} from './table/index.ts';
