import { readFileSync } from 'node:fs';
import { Injectable } from '@nestjs/common';
import { Type } from '@sinclair/typebox';
import { DirectRoutes } from '../platform/http/direct-routes.js';
import { encodeJson } from '../platform/http/encoded-json.js';
import { PreparedAnswer } from '../platform/http/prepared-answer.js';
import { PACKAGE_ROOT } from '../platform/package.js';

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "connect-src 'self'",
  "img-src 'self'",
  "frame-ancestors 'none'",
  "base-uri 'none'",
  "form-action 'none'",
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join('; ');

const HEADERS = Object.entries({
  // The files keep their names across versions, so a browser must ask each time.
  'cache-control': 'no-cache',
  vary: 'Accept-Encoding',
  'content-security-policy': CONTENT_SECURITY_POLICY,
  'cross-origin-opener-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
}).flat();

const built = (file: string): string => readFileSync(new URL(`dist/console/${file}`, PACKAGE_ROOT), 'utf8');

/** The page names its files relative to itself, so that it works under any prefix that a proxy strips. */
const page = (folder: string) => () => built('index.html').replaceAll('"./', `"./${folder}`);

const FILES: [path: string, operationId: string, mediaType: string, read: () => string][] = [
  ['/console', 'getConsole', 'text/html', page('console/')],
  ['/console/', 'getConsoleIndex', 'text/html', page('')],
  ['/console/main.js', 'getConsoleScript', 'text/javascript', () => built('main.js')],
  ['/console/main.css', 'getConsoleStyles', 'text/css', () => built('main.css')],
  ['/console/icon.svg', 'getConsoleIcon', 'image/svg+xml', () => built('icon.svg')],
];

/** Serves the console's files, each read and compressed when it is first asked for. They hold no data. */
@Injectable()
export class ConsoleRoutes {
  constructor(routes: DirectRoutes) {
    for (const [path, operationId, mediaType, read] of FILES) {
      let prepared: PreparedAnswer | undefined;
      routes.add({
        method: 'GET',
        path,
        access: 'public',
        summary: mediaType === 'text/html' ? 'Open the console' : 'Get a file of the console',
        returns: Type.String(),
        mediaType,
        openApi: { operationId, tags: ['Console'] },
        answer: ({ request }) => {
          prepared ??= new PreparedAnswer({ ...encodeJson(read()), mediaType: `${mediaType}; charset=utf-8` });
          return prepared.replyTo(request, { anonymous: HEADERS, credentialed: HEADERS });
        },
      });
    }
  }
}
