// Builds the product's source with the simulation's clock, chance, network and disk in place of the real ones, and runs it.
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { build } from 'esbuild';

const here = import.meta.dirname;
const STAND_INS = [
  [/^node:timers\/promises$/, 'clock.ts'],
  [/^node:crypto$/, 'chance.ts'],
  [/^node:fs$/, 'paths.ts'],
  [/^node:fs\/promises$/, 'files.ts'],
  [/network\/connect\.ts$/, 'network.ts'],
  [/statement\/rewrite\.ts$/, 'flush.ts'],
  [/\/sync-file\.ts$/, 'disk.ts'],
  [/\/memory-mark\.ts$/, 'disk.ts'],
];

/** Each of `edits` is a source file, a text in it, and what to put there. */
function simulated(edits) {
  return {
    name: 'simulated',
    setup(bundler) {
      bundler.onResolve({ filter: /./ }, ({ path, importer }) => {
        const [, standIn] = (!importer.startsWith(here) && STAND_INS.find(([real]) => real.test(path))) || [];
        if (standIn) return { path: join(here, standIn) };
        return /^(\.|\/|@colonnade\/)/.test(path) ? null : { external: true };
      });
      bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => {
        let contents = readFileSync(path, 'utf8');
        for (const [file, text, instead] of edits.filter(([file]) => path.endsWith(file))) {
          if (!contents.includes(text)) throw new Error(`${file} no longer has: ${text}`);
          contents = contents.replace(text, instead);
        }
        return { contents, loader: 'ts' };
      });
    },
  };
}

export async function runSimulation({ faults, seed, edits = [] }) {
  mkdirSync(join(here, '../../build'), { recursive: true });
  const folder = mkdtempSync(join(here, '../../build/simulation-'));
  const outfile = join(folder, 'program.js');
  try {
    await build({
      entryPoints: [join(here, 'program.ts')],
      outfile,
      bundle: true,
      format: 'esm',
      platform: 'node',
      target: 'node20.19',
      conditions: ['colonnade-source'],
      plugins: [simulated(edits)],
    });
    const { stdout } = await promisify(execFile)(process.execPath, [outfile, `${faults}`, `${seed}`]);
    return JSON.parse(stdout);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
