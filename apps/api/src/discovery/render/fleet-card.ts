import { createHmac, hash } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import {
  type AgentCard,
  type CardForm,
  FLEET_EXTENSION,
  signAround,
  type Signer,
  type Stretch,
  stretchOf,
  toForm,
} from '#a2a-card';
import { type EncodedJson, encodeJson } from '../../platform/http/encoded-json.js';
import type { Audience } from '../visibility.js';
import { acceptedCredentials } from './accepted-credentials.js';
import { type DeflatedJson, inflateJson } from './json-bytes.js';
import { summariesOf } from './summary.js';

const RECENT_PAGES_BYTES = 18 * 2 ** 20;

export type FleetAudience = Exclude<Audience, 'partner'>;

export const directoryAgentPath = (tenantId: string): string => `/t/${tenantId}/a2a`;

interface Input {
  tenantId: string;
  tenantName: string;
  audience: FleetAudience;
  pages: DeflatedJson[];
  form: CardForm;
  publicUrl: string;
  signer: Signer;
  fleetSecrets: string[];
}

function directoryAgent({ tenantId, tenantName, audience, publicUrl }: Input, agents: unknown[]): AgentCard {
  const url = publicUrl + directoryAgentPath(tenantId);
  const params = { tenantId, audience: audience === 'tenant' ? 'tenant' : 'public', agents };
  return {
    name: `${tenantName} agent directory`,
    description: `Lists the agents that ${tenantName} publishes.`,
    // Fixed: a number that moved with the tenant's changes would betray its hidden agents.
    version: '1.0.0',
    supportedInterfaces: ['1.0', '0.3'].map((protocolVersion) => ({
      url,
      protocolBinding: 'JSONRPC',
      protocolVersion,
    })),
    capabilities: {
      extendedAgentCard: true,
      extensions: [{ uri: FLEET_EXTENSION, description: 'The agents in this fleet.', params }],
    },
    ...acceptedCredentials(publicUrl, 'agents:list'),
    defaultInputModes: ['text/plain', 'application/json'],
    defaultOutputModes: ['text/plain', 'application/json'],
    skills: [
      { id: 'find-agents', name: 'Find agents', description: 'Finds the agents that fit a task.', tags: ['discovery'] },
    ],
  };
}

/** Canonicalising is most of the work, and a change or a new key leaves most pages as they were. */
const recentPages = new LRUCache<string, Stretch>({
  maxSize: RECENT_PAGES_BYTES,
  // A short text is a view of Node's shared pool, and keeps all of that alive.
  sizeCalculation: ({ asServed, forSdk }) => 2 * Buffer.poolSize + asServed.length + forSdk.length,
});

export async function fleetCard(input: Input): Promise<EncodedJson> {
  const { pages, publicUrl, audience, form, signer } = input;
  const cardAround = (agents: unknown[]) => toForm({ card: directoryAgent(input, agents), older: {} }, form);
  const stretches = [];
  for (const rows of pages) {
    const key = audience + publicUrl + hash('sha256', rows.deflated);
    const stretch =
      recentPages.get(key) ??
      stretchOf(
        summariesOf(inflateJson(rows), publicUrl, () => audience),
        cardAround,
      );
    stretches.push(stretch);
    if (pages.length === 1) break;
    recentPages.set(key, stretch);
    // Smaller tasks get a turn.
    await nextTurn();
  }
  const body = signAround(stretches, cardAround, signer);
  const macs = input.fleetSecrets.map((secret) => `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`);
  return { ...encodeJson(body), headers: ['x-fleet-signature', macs.join(',')] };
}
