import { Injectable } from '@nestjs/common';
import { Challenges } from '../credentials/challenges.js';
import { Gatekeeper, schemeOf } from '../credentials/gatekeeper.js';
import { type Caller, hasScope } from '../platform/access/caller.js';
import { found, Problem } from '../platform/errors/problem.js';
import type { Call } from '../platform/http/direct-routes.js';
import { isPlainPath } from '../platform/http/plain-path.js';
import { type GuardedAgent, GuardedAgents } from './guarded-agents.js';
import type { OriginalRequest } from './original-request.js';

/** Authenticates a credential that was sent to an agent's own host. */
@Injectable()
export class GatewayCallers {
  constructor(
    private readonly gatekeeper: Gatekeeper,
    private readonly agents: GuardedAgents,
    private readonly challenges: Challenges,
  ) {}

  async admit(
    { request, params }: Call,
    { method, path }: OriginalRequest,
  ): Promise<{ caller: Caller; agent: GuardedAgent }> {
    // Looked up once: an agent that was hidden when the proof was checked must not be found afterwards.
    let lookup: Promise<GuardedAgent | undefined> | undefined;
    const agentFor = (caller: Caller) => (lookup ??= Promise.resolve(this.agents.find(caller, params)));
    const urlFor = async (client: Caller) => {
      const agent = await agentFor(client);
      return agent?.origin && agent.origin + path;
    };
    const caller = await this.gatekeeper.login(request, () => this.gatekeeper.identify(request, { method, urlFor }));
    if (!isPlainPath(path))
      throw new Problem('invalid_request', 'The path is ambiguous: servers differ on what it names.');
    const agent = found(await agentFor(caller), 'agent');
    const hasProof = schemeOf(request) === 'DPoP';
    if (hasProof && !agent.origin) {
      throw this.challenges.refuse(
        'DPoP',
        'invalid_dpop_proof',
        'No proof can name this agent: it has neither a publicUrl nor an HTTP interface.',
      );
    }

    // The agent's host sees whatever is sent to it, and could use it anywhere that it works.
    if (hasScope(caller, 'agents:write') || hasScope(caller, 'operator')) {
      throw new Problem(
        'credential_too_strong',
        "Do not send a credential that can write or administer to an agent's host. Use one with only agents:invoke and agents:list.",
      );
    }
    if (caller.tenantId !== agent.sighting.tenant.id && !hasProof) {
      throw this.challenges.refuse(
        'Bearer',
        'invalid_token',
        "Another tenant's agent takes a DPoP token, since its host could reuse an API key.",
      );
    }
    return { caller, agent };
  }
}
