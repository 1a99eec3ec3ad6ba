import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const BUILD_STAMP = 'dist/.source-digest';

function digestOfFiles(files) {
  const hash = createHash('sha256');
  for (const file of files) hash.update(file).update(readFileSync(file));
  return hash.digest('hex');
}

/** Changes whenever anything that the build reads does. */
export function sourceDigest() {
  const sources = ['apps', 'libs']
    .flatMap((root) => readdirSync(root, { recursive: true }).map((file) => join(root, file)))
    .filter((file) => /[\\/]src[\\/].*\.(tsx?|css|html|svg)$/.test(file) && !file.includes('generated'));
  return digestOfFiles([
    ...sources.sort(),
    'package-lock.json',
    'tsconfig.json',
    'apps/console/tsconfig.json',
    'scripts/build-console.js',
    'prisma/schema.prisma',
  ]);
}
