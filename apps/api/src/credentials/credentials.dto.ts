import { type Static, Type } from '@sinclair/typebox';
import { type Scope, SCOPES } from '../platform/access/caller.js';
import type { Credential } from '../platform/database/generated/client.js';
import { BodyInput, listOf, oneOf, Optional, Required, text, timestamp } from '../platform/http/fields.js';
import { NextCursor, Nullable, OneOf, Timestamp } from '../platform/http/schemas.js';

export class NewClient extends BodyInput {
  @Required(text())
  name!: string;

  @Required(listOf(oneOf(SCOPES), 1, SCOPES.length))
  scopes!: Scope[];
}

export class NewApiKey extends NewClient {
  @Optional(timestamp, 'When the key stops working. The default is never.')
  expiresAt?: string;
}

const described = { name: Type.String(), scopes: Type.Array(OneOf(SCOPES)), createdAt: Timestamp };

export const ApiKey = Type.Object({ id: Type.String(), ...described, expiresAt: Nullable(Timestamp) });
export const CreatedApiKey = Type.Object({
  ...ApiKey.properties,
  key: Type.String({ description: 'Shown only now.' }),
});
export const ApiKeyPage = Type.Object({ apiKeys: Type.Array(ApiKey), nextCursor: NextCursor });

export const Client = Type.Object({ clientId: Type.String(), ...described });
export const CreatedClient = Type.Object({
  ...Client.properties,
  clientSecret: Type.String({ description: 'Shown only now.' }),
});
export const ClientPage = Type.Object({ clients: Type.Array(Client), nextCursor: NextCursor });

export const toApiKey = ({ id, name, scopes, createdAt, expiresAt }: Credential): Static<typeof ApiKey> => ({
  id,
  name,
  scopes: scopes as Scope[],
  createdAt,
  expiresAt,
});

export function toClient(credential: Credential): Static<typeof Client> {
  const { id, expiresAt, ...rest } = toApiKey(credential);
  return { clientId: id, ...rest };
}
