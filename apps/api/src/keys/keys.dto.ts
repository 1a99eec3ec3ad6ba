import { type Static, Type } from '@sinclair/typebox';
import { KeyState, type SigningKey as SigningKeyRow } from '../platform/database/generated/client.js';
import { BodyInput, boolean, Optional } from '../platform/http/fields.js';
import { NextCursor, Nullable, OneOf, Timestamp } from '../platform/http/schemas.js';

export class Rotation extends BodyInput {
  @Optional(boolean, 'Switch now, without the usual wait or overlap. Verifiers may fail until they catch up.')
  immediate?: boolean;
}

export const SigningKey = Type.Object({
  id: Type.String(),
  state: OneOf(Object.values(KeyState)),
  publicKey: Type.String({ description: "The JWK's `x`." }),
  createdAt: Timestamp,
  activatedAt: Nullable(Timestamp),
  replacedAt: Nullable(Timestamp),
  withdrawnAt: Nullable(Timestamp),
  dueAt: {
    ...Nullable(Timestamp),
    description: 'When a pending key starts to sign, or a retiring one leaves the key set.',
  },
});
export const SigningKeyPage = Type.Object({ keys: Type.Array(SigningKey), nextCursor: NextCursor });

export const NewFleetSecret = Type.Object({
  fleetSecret: Type.String({ description: 'Shown only now.' }),
  overlapEndsAt: Nullable(Timestamp),
});

export function toSigningKey({ tenantId, sealed, ...key }: SigningKeyRow): Static<typeof SigningKey> {
  return key;
}
