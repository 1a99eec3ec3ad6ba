import { type Static, Type } from '@sinclair/typebox';
import { type Tenant as TenantRow, TenantStatus } from '../platform/database/generated/client.js';
import { BodyInput, boolean, integer, listOf, oneOf, Optional, Required, text } from '../platform/http/fields.js';
import { PageQuery } from '../platform/http/paging.js';
import { NextCursor, OneOf, Timestamp } from '../platform/http/schemas.js';

const STATUSES = Object.values(TenantStatus);

class TenantLimits extends BodyInput {
  @Optional(integer(0, 1_000_000), 'How many agents the tenant may have. The default is 10,000.')
  maxAgents?: number;
}

export class NewTenant extends TenantLimits {
  @Required(text())
  name!: string;
}

export class TenantEdits extends TenantLimits {
  @Optional(text())
  name?: string;

  @Optional(oneOf(STATUSES), "A suspended tenant's credentials are refused, and nobody sees its agents.")
  status?: TenantStatus;
}

export class TenantQuery extends PageQuery {
  @Optional(text(), 'Only tenants whose name or id contains this text, in any case.')
  q?: string;
}

export class TenantSettings extends BodyInput {
  @Optional(listOf(text(500), 0, 100), 'URIs of extensions that redacted cards keep.')
  publicExtensions?: string[];

  @Optional(boolean, 'Refuse a card unless a pinned publisher key signed it.')
  requireSignedCards?: boolean;

  @Optional(boolean, "Hold publishers' changes and refreshed cards until an admin approves them.")
  requireApproval?: boolean;
}

export const Tenant = Type.Object({
  id: Type.String(),
  name: Type.String(),
  status: OneOf(STATUSES),
  agentCount: Type.Integer(),
  maxAgents: Type.Integer(),
  publicExtensions: Type.Array(Type.String()),
  requireSignedCards: Type.Boolean(),
  requireApproval: Type.Boolean(),
  createdAt: Timestamp,
});
export const TenantPage = Type.Object({ tenants: Type.Array(Tenant), nextCursor: NextCursor });

const shownOnce = Type.String({ description: 'Shown only now.' });
export const CreatedTenant = Type.Object({ ...Tenant.properties, adminKey: shownOnce, fleetSecret: shownOnce });
export const NewAdminKey = Type.Object({ id: Type.String(), adminKey: shownOnce });

export function toTenant(row: TenantRow): Static<typeof Tenant> {
  const { id, name, status, agentCount, maxAgents, publicExtensions, requireSignedCards, requireApproval, createdAt } =
    row;
  return { id, name, status, agentCount, maxAgents, publicExtensions, requireSignedCards, requireApproval, createdAt };
}
