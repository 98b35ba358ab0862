// Imports point down this list only. docs/architecture.md says what each package does.
const packages = [
  'cli',
  'console',
  'server',
  'replication',
  'jobs',
  'coordinator',
  'transaction',
  'executor',
  'sources',
  'cube',
  'planner',
  'sql',
  'log',
  'storage',
  'kernel',
  'catalog',
  'client',
  'protocol',
];
// So do those of the coordinator's folders. Any folder that is not here is a feature, above them all.
const layers = [
  'system',
  'admin',
  'calls',
  'definitions',
  'writes',
  'queries',
  'settings',
  'statements',
  'tables',
  'names',
  'session',
];
const inLayers = (names) => `^packages/coordinator/src/(${names.join('|')})/`;
const within = (names) => `^packages/(${names.join('|')})/`;
const tests = '\\.test\\.ts$';
// Types that are recursive by nature. A cycle may pass through these files, by an import of types.
const recursiveTypes = [
  // A subquery is an expression that holds a plan.
  'sql/src/plan/expression',
  // A calculated member has a formula, which is evaluated at members.
  'cube/src/evaluate/scalar',
  // The state has a collection for each kind of object, and a kind says how it changes the state.
  'catalog/src/kinds/registry',
].map((file) => `^packages/${file}\\.ts$`);
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    ...packages
      .slice(1)
      .map((name, above) =>
        forbid(`${name}-imports-downwards`, { path: within([name]) }, { path: within(packages.slice(0, above + 1)) }),
      ),
    ...layers.map((name, at) =>
      forbid(
        `coordinator-${name}-imports-downwards`,
        { path: inLayers([name]), pathNot: tests },
        { path: within(['coordinator']), pathNot: inLayers(layers.slice(at)) },
      ),
    ),
    forbid(
      'packages-meet-at-their-index',
      { path: '^packages/([^/]+)/' },
      { path: '^packages/[^/]+/src/', pathNot: ['^packages/$1/', '^packages/[^/]+/src/index\\.ts$'] },
    ),
    forbid(
      'pure-packages-do-no-io',
      { path: within(['cube', 'planner', 'sql', 'catalog']), pathNot: tests },
      { path: [within(['log', 'storage', 'kernel', 'client']), '^(node:)?(fs|net|tls|http|child_process|os|timers)'] },
    ),
    forbid(
      'console-imports-only-types',
      { path: within(['console']) },
      { path: '^packages/(?!console/)', dependencyTypesNot: ['type-only'] },
    ),
    forbid('sdk-has-no-native-code', { path: within(['client', 'protocol']) }, { path: 'duckdb|better-sqlite3' }),
    forbid('source-imports-no-test', { path: '^packages/', pathNot: tests }, { path: ['^test/', tests] }),
    forbid('no-cycles', { path: '^packages/' }, { circular: true, viaOnly: { pathNot: recursiveTypes.join('|') } }),
    forbid(
      'only-types-are-recursive',
      { path: '^packages/' },
      { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    ),
    forbid('imports-resolve', {}, { couldNotResolve: true }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    // What the tools' programs import is installed apart, and may be absent.
    exclude: { path: ['^packages/[^/]+/(dist|build)/', '^test/tools/.*\\.js$'] },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['colonnade-source', 'import', 'node', 'types', 'default'],
    },
  },
};
