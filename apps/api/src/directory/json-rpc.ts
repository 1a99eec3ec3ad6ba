import type { IncomingMessage } from 'node:http';
import { Type } from '@sinclair/typebox';
import { Problem, type ProblemCode } from '../platform/errors/problem.js';
import type { Reply } from '../platform/http/direct-routes.js';
import { parseJsonBody } from '../platform/http/json-body.js';
import { jsonReply } from '../platform/http/json-reply.js';
import { readText } from '../platform/http/request-body.js';
import { JsonObject, Nullable } from '../platform/http/schemas.js';

const jsonrpc = Type.Literal('2.0');
const Id = Nullable(Type.Union([Type.String(), Type.Integer()]));

export const RpcRequest = Type.Object({
  jsonrpc,
  id: Type.Optional(Id),
  method: Type.String(),
  params: Type.Optional(JsonObject("The method's parameters")),
});
export const RpcResponse = Type.Object({
  jsonrpc,
  id: Id,
  result: Type.Optional(JsonObject("The method's result")),
  error: Type.Optional(Type.Object({ code: Type.Integer(), message: Type.String(), data: Type.Optional(Type.Any()) })),
});

/** JSON-RPC 2.0 section 5.1. */
const RPC_CODES: Partial<Record<ProblemCode, number>> = {
  invalid_json: -32700,
  invalid_request: -32600,
  body_too_large: -32600,
  too_deep: -32600,
  internal_error: -32603,
  unavailable: -32603,
};
/** The one code in the range left to servers that neither A2A nor MCP gives a meaning. */
const REFUSED = -32000;

/** Keeps the refusal's HTTP status and headers: both protocols leave authentication and limits to HTTP. */
const refusalWith =
  (dataOf: (code: ProblemCode, requestId: string) => object) =>
  ({ status, code, message, headers }: Problem, requestId: string): Reply => {
    const error = { code: RPC_CODES[code] ?? REFUSED, message, data: dataOf(code, requestId) };
    return jsonReply(status, { jsonrpc: '2.0', id: null, error }, headers);
  };

export const mcpRefusal = refusalWith((code, requestId) => ({ code, requestId }));

/** A2A 1.0 wants a list of typed details, and 0.3 allows any value. */
export const a2aRefusal = refusalWith((code, requestId) => [
  {
    '@type': 'type.googleapis.com/google.rpc.ErrorInfo',
    reason: code.toUpperCase(),
    domain: 'fleetcard',
    metadata: { code, requestId },
  },
]);

export const isJsonObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A batch is refused, because it would be many searches for one count against the rate limit. */
export async function readMessage(request: IncomingMessage): Promise<Record<string, unknown>> {
  const { value } = parseJsonBody(await readText(request));
  if (isJsonObject(value)) return value;
  throw new Problem('invalid_request', 'Send one JSON-RPC message, as a JSON object. Batches are not supported.');
}
