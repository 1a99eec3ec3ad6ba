// The console's files are served from the build under a strict policy. Its screens are tested in test/console.
import { startServer } from '../support/product.js';

let server;

beforeAll(async () => {
  server = await startServer();
});

test.each(['/console', '/console/'])(
  '%s names its files relative to itself, and all of them are locked down',
  async (path) => {
    const { text } = await server.get(path).expect(200).expect('content-type', 'text/html; charset=utf-8');
    const files = [...text.matchAll(/(?:src|href)="([^"]+)/g)].map(
      ([, file]) => new URL(file, `${server.url}/prefix${path}`).pathname,
    );
    expect(files).toEqual(['icon.svg', 'main.css', 'main.js'].map((file) => `/prefix/console/${file}`));

    for (const file of [path, ...files.map((one) => one.replace('/prefix', ''))]) {
      const { headers } = await server.get(file).expect(200);
      expect(headers).toMatchObject({
        'cache-control': 'no-cache',
        'referrer-policy': 'no-referrer',
        'x-content-type-options': 'nosniff',
        'content-security-policy':
          "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self'; " +
          "frame-ancestors 'none'; base-uri 'none'; form-action 'none'; " +
          "require-trusted-types-for 'script'; trusted-types 'none'",
      });
      await server.get(file, { 'if-none-match': headers.etag }).expect(304);
    }
  },
);

test('the script is compressed and small, without the code that verifies cards', async () => {
  const { text, headers } = await server.get('/console/main.js').buffer().expect('content-encoding', 'gzip');
  expect(Number(headers['content-length'])).toBeLessThan(60_000);
  for (const trace of ['"node:', 'ERR_JOSE', 'TASK_STATE'])
    expect([trace, text.includes(trace)]).toEqual([trace, false]);
});

test.each(['/console/other.js', '/console/..%2F.source-digest'])('%s is not served', (path) =>
  server.get(path).expect(404),
);
