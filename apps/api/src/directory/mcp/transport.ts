import type { IncomingMessage } from 'node:http';
import {
  createMcpHandler,
  isLegacyRequest,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server';
import type { Call, Reply } from '../../platform/http/direct-routes.js';
import { jsonTextReply } from '../../platform/http/json-reply.js';
import type { Visit } from '../visits.js';
import { toolServer } from './tools.js';

/** The SDK gets the protocol's own headers and no credential. It does not read the URL. */
function webRequest({ headers }: IncomingMessage): Request {
  const own = Object.entries(headers).filter(([name]) => name.startsWith('mcp-')) as [string, string][];
  // The body has been read as JSON and the answer is always JSON, so there is nothing to negotiate.
  const media = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
  return new Request('http://localhost/', { method: 'POST', headers: { ...Object.fromEntries(own), ...media } });
}

const replyOf = async (response: Response): Promise<Reply> => jsonTextReply(response.status, await response.text());

/** The revisions up to 2025, which begin with `initialize`. The SDK's own fallback would answer in an event stream. */
async function answerWithHandshake(request: Request, parsedBody: unknown, visit: Visit): Promise<Reply> {
  const server = toolServer(visit);
  const transport = new WebStandardStreamableHTTPServerTransport({
    sessionIdGenerator: undefined,
    enableJsonResponse: true,
  });
  await server.connect(transport);
  try {
    return await replyOf(await transport.handleRequest(request, { parsedBody }));
  } finally {
    await server.close();
  }
}

export async function answer(parsedBody: Record<string, unknown>, visit: Visit, call: Call): Promise<Reply> {
  const request = webRequest(call.request);
  if (await isLegacyRequest(request, parsedBody)) return answerWithHandshake(request, parsedBody, visit);
  // The tools never change, and a subscription would outlive the credential that opened it.
  const handler = createMcpHandler(() => toolServer(visit), { legacy: 'reject', maxSubscriptions: 0 });
  try {
    return await replyOf(await handler.fetch(request, { parsedBody }));
  } finally {
    await handler.close();
  }
}
