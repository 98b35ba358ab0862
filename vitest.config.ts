import { defaultExclude, defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';
import { LONG_FILES, MIXED_FILES, runsLong, runsQuick } from './test/support/depth.ts';

const SLOW_FILES = [...MIXED_FILES, ...LONG_FILES];

/** A new clone has no times to go by, and a slow file that starts last would run alone. */
class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const slow = SLOW_FILES.flatMap((name) => files.filter(({ moduleId }) => moduleId.endsWith(`/${name}`)));
    const others = (await super.sort(files)).filter((file) => !slow.includes(file));
    const isUnit = ({ moduleId }: TestSpecification): boolean =>
      moduleId.startsWith(`${import.meta.dirname}/packages/`);
    return [...slow, ...others.filter((file) => !isUnit(file)), ...others.filter(isUnit)];
  }
}

export default defineConfig({
  ssr: { resolve: { conditions: ['colonnade-source', 'node'] } },
  test: {
    include: runsQuick ? ['packages/*/src/**/*.test.ts', 'test/**/*.test.ts'] : SLOW_FILES,
    exclude: [...defaultExclude, ...(runsLong ? [] : LONG_FILES)],
    setupFiles: ['test/support/use-evaluator.ts'],
    // Most suites start real daemons, so these only have to catch a hang.
    testTimeout: 120_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 30_000 } },
    // Tests give the AWS SDK their own keys. Should one forget, it must still not ask a cloud's metadata service.
    env: { AWS_EC2_METADATA_DISABLED: 'true', AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true' },
    // A file often waits for a lease, a disk or one process, so it takes three to keep two cores busy.
    maxWorkers: 3,
    sequence: { sequencer: SlowFirst },
  },
});
