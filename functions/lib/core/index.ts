export * from './collections.ts';
export * from './errors.ts';
export * from './indexed-text.ts';
export * from './keyed-mutex.ts';
export * from './limits.ts';
export * from './random.ts';
