import type { Topic } from '../freshness/tenant-state.js';

/** Each kind of audit event, and what it makes replicas read again. */
export const TOPIC_OF_EVENT = {
  'tenant.created': 'signingVersion',
  'tenant.updated': 'signingVersion',
  'agent.created': 'agentsVersion',
  'agent.updated': 'agentsVersion',
  'agent.deleted': 'agentsVersion',
  'agent.unreachable': 'agentsVersion',
  'agent.reachable': 'agentsVersion',
  'approval.requested': null,
  'approval.approved': null,
  'approval.rejected': null,
  'approval.withdrawn': null,
  'api_key.created': 'credentialsVersion',
  'api_key.deleted': 'credentialsVersion',
  'client.created': 'credentialsVersion',
  'client.deleted': 'credentialsVersion',
  'key.published': 'signingVersion',
  'key.activated': 'signingVersion',
  'key.retired': 'signingVersion',
  'key.revoked': 'signingVersion',
  'fleet_secret.created': 'signingVersion',
  'fleet_secret.expired': 'signingVersion',
  'publisher_key.created': null,
  'publisher_key.updated': null,
  'publisher_key.deleted': null,
  'webhook.created': null,
  'webhook.deleted': null,
} as const satisfies Record<string, Topic | null>;

export type EventType = keyof typeof TOPIC_OF_EVENT;
export const EVENT_TYPES = Object.keys(TOPIC_OF_EVENT) as EventType[];
