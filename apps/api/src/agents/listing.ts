import type { AgentCard } from '#a2a-card';
import type { Tenant } from '../platform/database/generated/client.js';
import { Problem } from '../platform/errors/problem.js';

/** The fleet card is never paged, so the text that a tenant puts in it is bounded. */
const LISTING_BYTES_PER_AGENT = 2048;
const LEAST_LISTING_BYTES = 16 * 2 ** 20;

/** The part of a card that lists show and filter on. */
export function listingOf({ name, description, skills, defaultInputModes, defaultOutputModes }: AgentCard) {
  const shown = {
    name,
    description,
    skills: skills.map(({ id }) => id),
    inputModes: defaultInputModes,
    outputModes: defaultOutputModes,
  };
  return {
    ...shown,
    tags: [...new Set(skills.flatMap(({ tags }) => tags))],
    listingBytes: Buffer.byteLength(JSON.stringify(shown)),
  };
}

/** The tenant's totals after some growth, which is refused if it passes the tenant's limits. */
export function totalsAfter(tenant: Tenant, growth: { agents: number; listingBytes: number }) {
  const { maxAgents } = tenant;
  const agentCount = tenant.agentCount + growth.agents;
  const listingBytes = tenant.listingBytes + BigInt(growth.listingBytes);
  const maxBytes = Math.max(LEAST_LISTING_BYTES, maxAgents * LISTING_BYTES_PER_AGENT);

  if (growth.agents > 0 && agentCount > maxAgents) {
    throw new Problem(
      'limit_reached',
      `This tenant may have ${maxAgents} agents. Delete one, or ask the operator to raise maxAgents.`,
    );
  }
  if (growth.listingBytes > 0 && listingBytes > maxBytes) {
    throw new Problem(
      'limit_reached',
      `The names, descriptions, skill ids and modes of this tenant's agents may total ${maxBytes} bytes. ` +
        'Shorten some, or ask the operator to raise maxAgents.',
    );
  }
  return { agentCount, listingBytes };
}
