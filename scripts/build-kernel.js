// Compiles packages/kernel/native into packages/kernel/build/kernel.node. Plain JavaScript: it runs at install too.
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const require = createRequire(import.meta.url);
const script = fileURLToPath(import.meta.url);
const native = join(dirname(script), '../packages/kernel/native');
const build = join(native, '../build');
const addon = join(build, 'kernel.node');
const compiler = process.env.CXX ?? 'c++';
const flags = [
  ...['-std=c++17', '-O3', '-fPIC', '-pthread', '-fvisibility=hidden', '-Wall', '-Wextra'],
  // Fused multiply-add, and the sign of a char, would make results differ between x64 and arm64 nodes.
  ...['-ffp-contract=off', '-funsigned-char'],
  ...['-DNAPI_VERSION=8', '-DNAPI_CPP_EXCEPTIONS', '-DNODE_ADDON_API_CPP_EXCEPTIONS_ALL'],
  ...['-I', native],
  ...['-isystem', dirname(require.resolve('node-addon-api'))],
  ...['-isystem', require('node-api-headers').include_dir],
];

function isStale(target, sources) {
  const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs;
  const built = modified(target);
  return built === undefined || sources.some((source) => (modified(source) ?? Infinity) > built);
}

/** The files that the compiler read for an object last time, from the make rule that it wrote. */
function dependencies(object) {
  const rule = `${object}.d`;
  if (!existsSync(rule)) return [rule];
  const words = readFileSync(rule, 'utf8').match(/(?:\\ |[^\s\\])+/g) ?? [];
  return words.slice(1).map((word) => word.replaceAll('\\ ', ' '));
}

/** The output appears whole or not at all, so neither an interrupted build nor a running node sees half of it. */
async function produce(output, args) {
  mkdirSync(dirname(output), { recursive: true });
  const partial = `${output}.${process.pid}`;
  const { stderr } = await promisify(execFile)(compiler, [...args, '-o', partial], { maxBuffer: Infinity });
  process.stderr.write(stderr);
  renameSync(partial, output);
}

/** The library that DuckDB's own binding loads on this platform. The addon finds it again by its soname. */
function duckdbLibrary() {
  require('@duckdb/node-bindings');
  return process.report.getReport().sharedObjects.find((path) => path.endsWith('/libduckdb.so'));
}

async function main() {
  const units = readdirSync(native, { recursive: true })
    .filter((name) => name.endsWith('.cc'))
    .map((name) => ({ source: join(native, name), object: join(build, 'objects', `${name}.o`) }));
  const stale = units.filter(({ source, object }) => {
    const read = dependencies(object).map((path) => resolve(path));
    // An object that was copied from another checkout names that one's files.
    return !read.includes(source) || isStale(object, [script, ...read]);
  });
  if (stale.length > 0) console.error(`Compiling the kernel (${stale.length} of ${units.length} files)`);
  const compileSome = async () => {
    for (let unit = stale.pop(); unit; unit = stale.pop()) {
      await produce(unit.object, [...flags, '-MMD', '-MF', `${unit.object}.d`, '-c', unit.source]);
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, compileSome));
  const objects = units.map(({ object }) => object);
  // native/functions/binding/call_memory.cc needs the addon to call its own copies of the C++ library's functions.
  const linking = ['-shared', '-pthread', '-Wl,-Bsymbolic-functions'];
  if (isStale(addon, objects)) await produce(addon, [...linking, ...objects, duckdbLibrary()]);
}

main().catch((error) => {
  const missing = error.code === 'ENOENT' && error.path === compiler;
  console.error(
    missing
      ? `Colonnade needs a C++17 compiler, and "${compiler}" was not found. Install one (apt install g++, or dnf install gcc-c++), or name it in CXX.`
      : error.stderr || error.message,
  );
  process.exitCode = 1;
});
