import { LegacyJsonRpcTransportHandler } from '@a2a-js/sdk/compat/v0_3/server';
import { A2A_ERROR_CODE, RequestMalformedError, toJsonRpcError, VersionNotSupportedError } from '@a2a-js/sdk/errors';
import { JsonRpcTransportHandler, ServerCallContext } from '@a2a-js/sdk/server';
import type { CardForm } from '#a2a-card';
import { formAsked } from '../../discovery/request-headers.js';
import { Problem } from '../../platform/errors/problem.js';
import type { Call, Reply } from '../../platform/http/direct-routes.js';
import { jsonReply, jsonTextReply } from '../../platform/http/json-reply.js';
import type { Visit } from '../visits.js';
import { DirectoryAgent } from './directory-agent.js';

const HANDLERS = { '1.0': JsonRpcTransportHandler, '0.3': LegacyJsonRpcTransportHandler };

/** Checked here because the SDK's 1.0 handler reports a bad envelope as bad parameters. */
function idOf({ jsonrpc, method, id = null }: Record<string, unknown>): unknown {
  const hasGoodId = id === null || typeof id === 'string' || Number.isInteger(id);
  if (jsonrpc === '2.0' && typeof method === 'string' && method && hasGoodId) return id;
  throw new Problem('invalid_request', 'A request needs "jsonrpc": "2.0", a method, and text or an integer as its id.');
}

export async function answer(message: Record<string, unknown>, visit: Visit, call: Call): Promise<Reply> {
  const id = idOf(message);
  const failure = (error: object) => jsonReply(200, { jsonrpc: '2.0', id, error });
  let version: CardForm;
  try {
    version = formAsked(call);
  } catch (error) {
    return failure(toJsonRpcError(new VersionNotSupportedError((error as Problem).message)));
  }

  const agent = new DirectoryAgent(visit);
  const context = new ServerCallContext({ requestedVersion: version });
  // The SDK looks at the parameters first, and would not call an unknown method without any unknown.
  const response = await new HANDLERS[version](agent).handle({ params: {}, ...message }, context);
  if (agent.wasAskedForCard)
    return jsonTextReply(
      200,
      `{"jsonrpc":"2.0","id":${JSON.stringify(id)},"result":${await visit.fleetCard(version)}}`,
    );

  const { code } = (response as { error?: { code: number } }).error ?? {};
  if (code === A2A_ERROR_CODE.METHOD_NOT_FOUND)
    return failure({ code, message: `A2A ${version} has no such method. The A2A-Version header picks 1.0 or 0.3.` });
  // The SDK converts parameters without checking them, and reports its TypeError as internal. Real faults end the visit.
  if (code === A2A_ERROR_CODE.INTERNAL_ERROR)
    return failure(toJsonRpcError(new RequestMalformedError('The parameters do not have the form of this method.')));
  return jsonReply(200, response);
}
