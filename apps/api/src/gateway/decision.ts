import { Injectable } from '@nestjs/common';
import { Challenges } from '../credentials/challenges.js';
import { schemeOf } from '../credentials/gatekeeper.js';
import { Keyless } from '../discovery/keyless.js';
import { audienceOf, mayInvoke } from '../discovery/visibility.js';
import { type Caller, hasScope } from '../platform/access/caller.js';
import { Settings } from '../platform/config/settings.js';
import { Problem } from '../platform/errors/problem.js';
import type { Call } from '../platform/http/direct-routes.js';
import { isPlainPath } from '../platform/http/plain-path.js';
import { GatewayCallers } from './gateway-callers.js';
import { type GuardedAgent, GuardedAgents } from './guarded-agents.js';
import { isRead, onlyReads, type OriginalRequest } from './original-request.js';

/** The one rule for what may reach an agent, whichever gateway asks. */
@Injectable()
export class Decision {
  constructor(
    private readonly callers: GatewayCallers,
    private readonly agents: GuardedAgents,
    private readonly keyless: Keyless,
    private readonly challenges: Challenges,
    private readonly settings: Settings,
  ) {}

  /** Throws the refusal. Otherwise gives the caller to name to the agent, or undefined for an anonymous one. */
  allow(call: Call, original: OriginalRequest): Promise<Caller | undefined> {
    return call.request.headers.authorization === undefined
      ? this.allowAnonymous(call, original)
      : this.allowCredential(call, original);
  }

  isDiscoveryPath(path: string): boolean {
    return this.settings.keylessSuffixes.some((suffix) => path.endsWith(suffix));
  }

  private async allowAnonymous(call: Call, original: OriginalRequest): Promise<undefined> {
    if (!(await this.isOpen(call, original))) throw this.challenges.credentialRequired();
    if (!isRead(original)) throw onlyReads();
    await this.keyless.admit(call.request);
    return undefined;
  }

  private async allowCredential(call: Call, original: OriginalRequest): Promise<Caller | undefined> {
    const { caller, agent } = await this.callers.admit(call, original);
    const { tenant, agent: exposure } = agent.sighting;
    const hasInvoke = hasScope(caller, 'agents:invoke');
    if (hasInvoke && mayInvoke(audienceOf(caller, tenant.id), exposure, agent.invokers.has(caller.tenantId)))
      return caller;
    // A good credential gets whatever none would, but is not named to the agent as one that may call it.
    if (isRead(original) && (await this.isOpen(call, original))) return undefined;

    if (!hasInvoke) throw this.challenges.insufficientScope(schemeOf(call.request), 'agents:invoke');
    throw new Problem('not_an_invoker', "This agent's owner has not listed your tenant in its invokers.");
  }

  /** Whether the agent has opened this path to anonymous reads. */
  async isOpen({ params }: Call, { path }: OriginalRequest): Promise<boolean> {
    const agent = this.settings.keylessEnabled && isPlainPath(path) && (await this.agents.find(undefined, params));
    return Boolean(agent && this.opens(agent, path));
  }

  /** Declared routes replace the suffixes. If the operator has since turned routes off, they can only close. */
  private opens({ routes }: GuardedAgent, path: string): boolean {
    if (!routes.length) return this.isDiscoveryPath(path);
    const declared = routes.filter((route) => route.path === path);
    const isOptional = declared.length > 0 && declared.every(({ auth }) => auth === 'optional');
    return isOptional && (this.settings.routesEnabled || this.isDiscoveryPath(path));
  }
}
