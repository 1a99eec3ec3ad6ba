export const SCOPES = ['agents:list', 'agents:invoke', 'agents:write', 'tenant:admin'] as const;
export type Scope = (typeof SCOPES)[number];

/** Who makes a change, and in which tenant. The id is a credential's, `operator` or `schedule`. */
export interface Actor {
  id: string;
  tenantId: string;
}

export interface Caller extends Actor {
  scopes: readonly (Scope | 'operator')[];
}

export const OPERATOR: Caller = { id: 'operator', tenantId: '', scopes: ['operator'] };

/**
 * What a route asks of its caller.
 * - `public`: nothing, and a credential is not looked at.
 * - `gateway`: the route judges the credential itself, as one sent to an agent's host.
 * - `optional`: nothing, but a credential must be valid.
 * - `optional:agents:list`: nothing, but a credential must be valid and have that scope.
 */
export type Access = 'public' | 'gateway' | 'optional' | 'optional:agents:list' | 'operator' | Scope;

export const allowsAnonymous = (access: Access): boolean =>
  access === 'public' || access === 'gateway' || access.startsWith('optional');

export function scopeNeededFor(access: Access): Scope | 'operator' | undefined {
  if (access === 'public' || access === 'gateway' || access === 'optional') return undefined;
  return access === 'optional:agents:list' ? 'agents:list' : access;
}

export const hasScope = ({ scopes }: Pick<Caller, 'scopes'>, scope: Scope | 'operator'): boolean =>
  scopes.includes(scope) || (scope !== 'operator' && scopes.includes('tenant:admin'));
