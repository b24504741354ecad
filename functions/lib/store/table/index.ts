export { clientSettings, createDynamoClient, Deadline } from './client.ts';
export { compress, compressJson, decompress, decompressJson } from './compression.ts';
export * from './faults.ts';
export { type Attributes, Item, type Key, type Payload, type Value } from './item.ts';
export * from './layout.ts';
export { deleteExpired, ensureTable } from './local-table.ts';
export { Payloads, partsId, payloadAttributes } from './payloads.ts';
export { type Expressions, expiryAt, IF_ABSENT, Table } from './table.ts';
