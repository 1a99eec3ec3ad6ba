// With TEST_ON_SERVERS the end-to-end tests run on real Postgres and Redis, joined by those that need them.
const onServers = Boolean(process.env.TEST_ON_SERVERS);

const typescript = {
  testEnvironment: 'node',
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': ['ts-jest', { useESM: true, diagnostics: false }] },
  moduleNameMapper: {
    '^#(a2a-card|dpop|embedded-db|json-text)$': '<rootDir>/libs/$1/src/index.ts',
    '^#a2a-card/verify$': '<rootDir>/libs/a2a-card/src/verify.ts',
    '^(\\.{1,2}/.*)\\.js$': '$1',
  },
  testMatch: ['**/*.test.ts'],
};

const libs = { ...typescript, displayName: 'libs', roots: ['<rootDir>/libs'] };

const endToEnd = {
  ...typescript,
  displayName: onServers ? 'servers' : 'embedded',
  roots: ['<rootDir>/test'],
  testPathIgnorePatterns: [
    onServers ? '<rootDir>/test/embedded/' : '<rootDir>/test/servers/',
    '<rootDir>/test/(console|package)/',
  ],
  globalSetup: '<rootDir>/test/support/before-all.js',
  globalTeardown: '<rootDir>/test/support/after-all.js',
  setupFilesAfterEnv: ['<rootDir>/test/support/each-file.js'],
};

// The console's tests need Chromium and the package's a registry, so they run only when TEST_FOLDER names them.
const folder = process.env.TEST_FOLDER;
const apart = { ...endToEnd, displayName: folder, roots: [`<rootDir>/test/${folder}`], testPathIgnorePatterns: [] };

const projects = folder ? [apart] : onServers ? [endToEnd] : [libs, endToEnd];

// Most of a test is spent waiting for its server, so even two cores can run two files at once.
export default { testTimeout: 240_000, maxWorkers: 2, projects };
