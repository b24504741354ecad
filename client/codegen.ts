import type { CodegenConfig } from '@graphql-codegen/cli';

const operations = (documents: string, config = {}): CodegenConfig['generates'][string] => ({
  documents,
  plugins: ['typescript-operations'],
  config: { immutableTypes: true, scalars: { ID: 'string' }, ...config },
});

const config: CodegenConfig = {
  schema: 'schema/*.graphql',
  generates: {
    'client/generated/operations.ts': operations('client/*operations.ts'),
    'cli/generated/operations.ts': operations('cli/{commands,import}/*.ts'),
    // The page imports only types from it, so it builds without it.
    'functions/explorer/generated/api.ts': operations('functions/explorer/page/**/operations.ts', {
      arrayInputCoercion: false,
    }),
  },
};

export default config;
