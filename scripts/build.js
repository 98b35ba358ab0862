// Builds whatever is stale: the protocol's code, the kernel, the command, the SDK, and the demo and benchmarks.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join, relative, resolve } from 'node:path';
import { build } from 'esbuild';
import { writeLicences } from './licences.js';

const STAMPS = 'node_modules/.cache/colonnade';
const sourcesOf = (...packages) => packages.map((name) => `packages/${name}/src`);

function filesIn(path) {
  if (!existsSync(path)) return [];
  return statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesIn(join(path, name))) : [path];
}

/** Makes `output` afresh unless it was made from these very inputs. */
async function make(output, inputs, recipe) {
  const stamp = join(STAMPS, output.replaceAll('/', '-'));
  const state = ['scripts/build.js', ...inputs]
    .flatMap(filesIn)
    .filter((file) => !file.endsWith('.test.ts'))
    .map((file) => `${file} ${statSync(file).mtimeMs}`)
    .join('\n');
  if (existsSync(output) && existsSync(stamp) && readFileSync(stamp, 'utf8') === state) return;
  for (const stale of [stamp, output]) rmSync(stale, { recursive: true, force: true });
  await recipe(output);
  mkdirSync(STAMPS, { recursive: true });
  writeFileSync(stamp, state);
}

function run(command, ...args) {
  const env = { ...process.env, PATH: resolve('node_modules/.bin') + delimiter + process.env.PATH };
  const { status, error } = spawnSync(command, args, { env, stdio: ['ignore', 2, 2] });
  if (error) throw error;
  if (status !== 0) process.exit(1);
}

const thirdPartiesStayOutside = {
  name: 'third-parties-stay-outside',
  setup(bundler) {
    bundler.onResolve({ filter: /^[^./]/ }, ({ path }) => (path.startsWith('@colonnade/') ? null : { external: true }));
  },
};

/** These two read .proto files that lie beside them, so their code must still find its own folder. */
const protoFilesStayInstalled = {
  name: 'proto-files-stay-installed',
  setup(bundler) {
    const filter = /node_modules\/(@grpc\/reflection|grpc-health-check)\/(.*)\/[^/]+\.js$/;
    bundler.onLoad({ filter }, ({ path }) => {
      const [, library, folder] = filter.exec(path);
      const manifest = `require.resolve('${library}/package.json')`;
      const own = `require('node:path').join(${manifest}, '../${folder}')`;
      return { contents: readFileSync(path, 'utf8').replaceAll('__dirname', own) };
    });
  },
};

/** Reading its libraries as a few files, and not as a thousand, halves the time that the command takes to start. */
const onlyNativeCodeStaysOutside = {
  external: ['#addon', '@duckdb/*', 'better-sqlite3', 'libpg-query'],
  plugins: [protoFilesStayInstalled],
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
};

async function bundle(outdir, entryPoints, libraries = { plugins: [thirdPartiesStayOutside] }) {
  const { metafile } = await build({
    entryPoints,
    outdir,
    bundle: true,
    // A command loads only the chunks that it uses, so that it starts quickly.
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
    conditions: ['colonnade-source'],
    sourcemap: true,
    metafile: true,
    ...libraries,
  }).catch(() => process.exit(1));
  writeLicences(outdir, Object.keys(metafile.inputs));
}

/** The SDK carries `protocol` inside it, so its declarations must find that package's by path. */
function declareSdk(outdir) {
  run('tsc', '--project', 'packages/client/tsconfig.json');
  for (const file of filesIn(join(outdir, 'client'))) {
    const protocol = relative(dirname(file), join(outdir, 'protocol/src/index.js'));
    writeFileSync(file, readFileSync(file, 'utf8').replaceAll("'@colonnade/protocol'", `'${protocol}'`));
  }
}

async function buildConsole(outdir) {
  const entryPoints = [
    { in: './packages/console/src/main.tsx', out: 'console' },
    { in: './packages/console/src/styles/console.css', out: 'console' },
  ];
  const options = { entryPoints, outdir, bundle: true, minify: true, format: 'esm', metafile: true };
  const { metafile } = await build(options).catch(() => process.exit(1));
  writeLicences(outdir, Object.keys(metafile.inputs));
  cpSync('packages/console/src/page', outdir, { recursive: true });
}

/** What gRPC reflection serves. */
function describeProtocol(outdir) {
  const describe = (name, ...input) =>
    run('buf', 'build', ...input, '--as-file-descriptor-set', '--exclude-source-info', '-o', `${outdir}/${name}.binpb`);
  const internal = [
    ...['node', 'handles', 'cubes', 'locks', 'steward'].map((name) => `colonnade/v1/${name}.proto`),
    'etcd',
  ];
  describe('public', 'proto', ...internal.map((path) => `--exclude-path=proto/${path}`));
  describe('health', 'node_modules/grpc-health-check/proto');
}

await make('packages/protocol/src/generated', ['proto', 'buf.gen.yaml'], () => run('buf', 'generate'));
run(process.execPath, 'scripts/build-kernel.js');
await make('dist', ['package.json', 'package-lock.json', ...sourcesOf(...readdirSync('packages'))], async (output) => {
  const programs = { colonnade: './packages/cli/src/main.ts', 'odbc-host': './packages/sources/src/odbc/host.ts' };
  await bundle(output, programs, onlyNativeCodeStaysOutside);
  describeProtocol(output);
  await buildConsole(join(output, 'console'));
});
await make('packages/client/dist', sourcesOf('client', 'protocol'), async (output) => {
  await bundle(output, { index: './packages/client/src/index.ts' });
  declareSdk(join(output, 'types'));
  // With a build of its own, a CommonJS program shares Arrow's classes and types with the SDK.
  const commonjs = { plugins: [thirdPartiesStayOutside], format: 'cjs', splitting: false };
  await bundle(join(output, 'commonjs'), { index: './packages/client/src/index.ts' }, commonjs);
  cpSync(join(output, 'types'), join(output, 'commonjs/types'), { recursive: true });
  writeFileSync(join(output, 'commonjs/package.json'), '{ "type": "commonjs" }\n');
});
await make(
  'build',
  ['scripts', 'test/support', ...sourcesOf('client', 'protocol', 'catalog', 'sql', 'planner')],
  (output) =>
    bundle(output, {
      demo: './scripts/demo.ts',
      picture: './scripts/picture.ts',
      soak: './scripts/soak/main.ts',
      fixture: './scripts/fixture/main.ts',
      bench: './scripts/bench/main.ts',
      'bare-server': './scripts/bench/bare-server.ts',
    }),
);
