import { createRequire } from 'node:module';
import { defineConfig } from 'vitest/config';

const require = createRequire(import.meta.url);

export default defineConfig({
  // Apollo loads graphql's CommonJS build; without the alias the tests would load a second, ESM copy.
  resolve: { alias: [{ find: /^graphql$/, replacement: require.resolve('graphql') }] },
  test: {
    // The default leaves a core idle, which on two is half of them.
    maxWorkers: '100%',
    // Test files share a worker's modules, so the encoder, the built-in model and the SDKs load once and stay compiled.
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 240_000,
    env: {
      AWS_REGION: 'us-east-1',
      AWS_ACCESS_KEY_ID: 'local',
      AWS_SECRET_ACCESS_KEY: 'local',
      AWS_EC2_METADATA_DISABLED: 'true',
      AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
      // Tests inject faults, which would fill the output with their log lines.
      POWERTOOLS_LOG_LEVEL: 'SILENT',
      CDK_DISABLE_CLI_TELEMETRY: 'true',
    },
    projects: [
      { extends: true, test: { name: 'node', include: ['test/**/*.test.ts'], exclude: ['test/{browser,package}/**'] } },
      { extends: true, test: { name: 'browser', isolate: true, include: ['test/browser/**/*.test.ts'] } },
      { extends: true, test: { name: 'package', isolate: true, include: ['test/package/**/*.test.ts'] } },
    ],
  },
});
