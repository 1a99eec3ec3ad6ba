import type { TenantStatus } from '../database/generated/enums.js';

/** All that a replica must know of a tenant to tell whether what it holds is current. */
export interface TenantState {
  id: string;
  status: TenantStatus | 'deleted';
  version: number;
  agentsVersion: number;
  credentialsVersion: number;
  signingVersion: number;
}

export type Topic = 'agentsVersion' | 'credentialsVersion' | 'signingVersion';

export function stateOf(tenant: TenantState): TenantState {
  const { id, status, version, agentsVersion, credentialsVersion, signingVersion } = tenant;
  return { id, status, version, agentsVersion, credentialsVersion, signingVersion };
}

/** Newer than any real state, so that no late note can bring the tenant back. */
export function deletedState(id: string): TenantState {
  const version = Number.MAX_SAFE_INTEGER;
  return { id, status: 'deleted', version, agentsVersion: 0, credentialsVersion: 0, signingVersion: 0 };
}
