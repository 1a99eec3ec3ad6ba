// Writes the client library's types from the OpenAPI document of the built server. With --check it only compares.
// It runs after a build with type errors too, since those may come from code that needs the new types.
import { readFileSync, writeFileSync } from 'node:fs';
import openapiTS, { astToString } from 'openapi-typescript';
import { cleanUp } from '../test/support/processes.js';
import { emptyEmbeddedStore, startServer } from '../test/support/product.js';

const FILE = 'libs/client/src/openapi.ts';
const NOTICE = '// Generated from /openapi.json by `npm run client:types`.\n\n';

try {
  const server = await startServer(emptyEmbeddedStore());
  const { body: document } = await server.get('/openapi.json').expect(200);
  const types = NOTICE + astToString(await openapiTS(document, { defaultNonNullable: false }));
  if (!process.argv.includes('--check')) writeFileSync(FILE, types);
  else if (types !== readFileSync(FILE, 'utf8')) {
    console.error(`${FILE} differs from the API. Run \`npm run client:types\`, and commit the result.`);
    process.exitCode = 1;
  }
} finally {
  await cleanUp();
}
