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
