import { build } from 'esbuild';

/** The client's index also exports card verification. With this, what the console does not use is left out. */
const librariesHaveNoSideEffects = {
  name: 'libraries-have-no-side-effects',
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, async ({ path, importer, resolveDir, kind, pluginData }) => {
      if (pluginData || kind !== 'import-statement') return undefined;
      const resolved = await bundler.resolve(path, { importer, resolveDir, kind, pluginData: true });
      return { path: resolved.path, errors: resolved.errors, sideEffects: false };
    });
  },
};

export const buildConsole = () =>
  build({
    entryPoints: ['main.tsx', 'main.css', 'index.html', 'icon.svg'].map((file) => `apps/console/src/${file}`),
    outdir: 'dist/console',
    tsconfig: 'apps/console/tsconfig.json',
    loader: { '.html': 'copy', '.svg': 'copy' },
    // Only so that the client's unused imports of them resolve. A test checks that none is left.
    external: ['node:*'],
    plugins: [librariesHaveNoSideEffects],
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2023',
  });
