const API = '^apps/api/src';
const CONSOLE = '^apps/console/';
const forbid = (name, comment, from, to) => ({ name, comment, severity: 'error', from, to });

export default {
  forbidden: [
    forbid('no-cycles', 'Imports run one way.', { pathNot: '/generated/' }, { circular: true }),
    forbid('no-unresolved', 'Every import must exist.', { pathNot: '/generated/' }, { couldNotResolve: true }),
    forbid('libs-stand-alone', 'Apps import libs, never the reverse.', { path: '^libs/' }, { path: '^apps/' }),
    forbid(
      'libs-by-their-index',
      'A lib is used through its index.',
      { path: '^apps/' },
      { path: '^libs/', pathNot: '/src/(index|verify)\\.ts$' },
    ),
    forbid(
      'api-knows-no-other-app',
      'The CLI starts the API, never the reverse.',
      { path: API },
      { path: '^apps/', pathNot: API },
    ),
    forbid(
      'platform-knows-no-feature',
      'Features import the platform.',
      { path: `${API}/platform/` },
      { path: API, pathNot: `${API}/platform/` },
    ),
    forbid(
      'features-know-no-server',
      'The server composes the features.',
      { path: `${API}/(?!server/)[^/]+/` },
      { path: `${API}/server/` },
    ),
    forbid(
      'writers-know-no-reader',
      'A feature that writes appends an event, and never imports its readers.',
      { path: `${API}/(tenants|agents|keys|credentials)/` },
      { path: `${API}/(discovery|directory|catalogs|gateway|webhooks|audit)/` },
    ),
    forbid(
      'pure-libs',
      'The card and proof rules use no framework and no I/O.',
      { path: '^libs/(a2a-card|dpop)/src/' },
      { path: '@nestjs|^(node:)?(fs|net|http|https|child_process)(/|$)' },
    ),
    forbid(
      'no-dev-dependencies',
      'The product must run without them.',
      { path: '^(apps|libs)/[^/]+/src/', pathNot: CONSOLE },
      { dependencyTypes: ['npm-dev', 'npm-no-pkg'], pathNot: '@types/' },
    ),
    forbid(
      'console-uses-only-the-client',
      'The console runs in a browser. Its packages are bundled, so they may be dev dependencies.',
      { path: CONSOLE },
      { pathNot: `${CONSOLE}|^libs/(client|json-text)/|node_modules/(preact|jsonc-parser)/` },
    ),
  ],
  options: {
    exclude: '^libs/[^/]+/test/',
    doNotFollow: 'node_modules',
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
