import { defineConfig } from 'vitest/config';

export default defineConfig({
  ssr: { resolve: { conditions: ['colonnade-source', 'node'] } },
  test: {
    include: ['packages/*/src/**/*.test.ts', 'test/**/*.test.ts'],
    setupFiles: ['test/support/use-evaluator.ts'],
    // Most suites start real daemons, so these only have to catch a hang.
    testTimeout: 120_000,
    hookTimeout: 300_000,
    // Tests give the AWS SDK their own keys. Should one forget, it must still not ask a cloud's metadata service.
    env: { AWS_EC2_METADATA_DISABLED: 'true', AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true' },
    maxWorkers: 2,
  },
});
