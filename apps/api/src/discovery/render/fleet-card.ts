import { createHmac } from 'node:crypto';
import { type AgentCard, type CardForm, serialize, signCard, type Signer, toForm } from '#a2a-card';
import { type EncodedJson, encodeJson } from '../../platform/http/encoded-json.js';
import type { Audience } from '../visibility.js';
import { acceptedCredentials } from './accepted-credentials.js';
import type { JsonBytes } from './json-bytes.js';
import { summariesOf } from './summary.js';

export type FleetAudience = Exclude<Audience, 'partner'>;

export const directoryAgentPath = (tenantId: string): string => `/t/${tenantId}/a2a`;

interface Input {
  tenantId: string;
  tenantName: string;
  audience: FleetAudience;
  pages: JsonBytes[];
  form: CardForm;
  publicUrl: string;
  signer: Signer;
  fleetSecrets: string[];
}

function directoryAgent({ tenantId, tenantName, audience, pages, publicUrl }: Input): AgentCard {
  const url = publicUrl + directoryAgentPath(tenantId);
  const agents = pages.flatMap((rows) => summariesOf(rows, publicUrl, () => audience));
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
      extensions: [{ uri: 'urn:fleetcard:fleet:v1', description: 'The agents in this fleet.', params }],
    },
    ...acceptedCredentials(publicUrl, 'agents:list'),
    defaultInputModes: ['text/plain', 'application/json'],
    defaultOutputModes: ['text/plain', 'application/json'],
    skills: [
      { id: 'find-agents', name: 'Find agents', description: 'Finds the agents that fit a task.', tags: ['discovery'] },
    ],
  };
}

export function fleetCard(input: Input): EncodedJson {
  const encoded = encodeJson(
    serialize(signCard(toForm({ card: directoryAgent(input), older: {} }, input.form), input.signer)),
  );
  const macs = input.fleetSecrets.map(
    (secret) => `sha256=${createHmac('sha256', secret).update(encoded.body).digest('hex')}`,
  );
  return { ...encoded, headers: ['x-fleet-signature', macs.join(',')] };
}
