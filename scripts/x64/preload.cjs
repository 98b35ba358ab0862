// Has a process start its children on x64's Node.js, and has those load the addons that were built for x64.
const { basename, join } = require('node:path');

const { X64, NODE_MAJOR } = process.env;
const ADDONS = new Map([
  ['kernel.node', join(X64, 'packages/kernel/build/kernel.node')],
  ['better_sqlite3.node', join(X64, `node${NODE_MAJOR}/better_sqlite3.node`)],
]);

process.execPath = join(__dirname, 'node');
if (process.arch === 'x64') {
  const { dlopen } = process;
  process.dlopen = (module, path, ...flags) => dlopen(module, ADDONS.get(basename(path)) ?? path, ...flags);
}
