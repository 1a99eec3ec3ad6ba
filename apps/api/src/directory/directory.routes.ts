import { Injectable } from '@nestjs/common';
import { directoryAgentPath } from '../discovery/render/fleet-card.js';
import { header } from '../discovery/request-headers.js';
import { type Call, type DirectRoute, DirectRoutes, type Reply } from '../platform/http/direct-routes.js';
import { a2aRefusal, mcpRefusal, readMessage, RpcRequest, RpcResponse } from './json-rpc.js';
import { type Visit, Visits } from './visits.js';

interface Protocol {
  answer(message: Record<string, unknown>, visit: Visit, call: Call): Promise<Reply>;
}

const described = (operationId: string, more: Partial<DirectRoute['openApi']>): DirectRoute['openApi'] => ({
  operationId,
  tags: ['Directory'],
  requestBody: { required: true, content: { 'application/json': { schema: RpcRequest as object } } },
  ...more,
  responses: {
    ...more.responses,
    default: { description: 'A JSON-RPC error', content: { 'application/json': { schema: RpcResponse as object } } },
  },
});

/** A tenant's agents over A2A and MCP. Each SDK is loaded by the first call that needs it. */
@Injectable()
export class DirectoryRoutes {
  constructor(
    private readonly visits: Visits,
    routes: DirectRoutes,
  ) {
    const common = { method: 'POST', access: 'agents:list', returns: RpcResponse } as const;
    routes.add({
      ...common,
      path: directoryAgentPath('{tenantId}'),
      summary: "Ask a tenant's directory agent for agents, or for its fleet card, over A2A JSON-RPC",
      openApi: described('callDirectoryAgent', {
        parameters: [header('A2A-Version', '1.0 or 0.3, which decides the method names. The default is 0.3.')],
      }),
      answer: (call) => this.answer(call, () => import('./a2a/transport.js')),
      refuse: a2aRefusal,
    });
    routes.add({
      ...common,
      path: '/t/{tenantId}/mcp',
      summary: 'Call the tools search_agents and get_agent_card, over stateless MCP',
      openApi: described('callMcp', { responses: { 202: { description: 'A notification was accepted' } } }),
      answer: (call) => this.answer(call, () => import('./mcp/transport.js')),
      refuse: mcpRefusal,
    });
  }

  private async answer(call: Call, load: () => Promise<Protocol>): Promise<Reply> {
    const message = await readMessage(call.request);
    return this.visits.during(call, async (visit) => (await load()).answer(message, visit, call));
  }
}
