import { Injectable } from '@nestjs/common';
import { type Static, Type } from '@sinclair/typebox';
import { checkPinnedKey } from '#a2a-card';
import type { Actor } from '../platform/access/caller.js';
import { Changes } from '../platform/changes/changes.js';
import { Database } from '../platform/database/database.js';
import type { PublisherKey as PublisherKeyRow } from '../platform/database/generated/client.js';
import { found, invalidField, Problem } from '../platform/errors/problem.js';
import { BodyInput, Document, Optional, Required, text } from '../platform/http/fields.js';
import { JsonObject, Nullable, Timestamp } from '../platform/http/schemas.js';
import { newId } from '../platform/ids.js';
import { webUrl } from '../platform/outbound/url-field.js';
import { untilRecorded } from '../sources/checks.js';
import { forgetValidators } from './agent-sources.js';
import { PublisherKeySets } from './publisher-key-sets.js';
import { readOrRefuse } from './refusals.js';

const MAX_PINNED_KEYS = 50;

export class NewPublisherKey extends BodyInput {
  @Required(text())
  name!: string;

  @Document('A public JWK for ES256, RS256 or EdDSA.')
  jwk: unknown;

  @Optional(webUrl, "Instead of `jwk`: the publisher's key set, which is fetched now and on a schedule.")
  jwksUrl?: string;
}

export const PublisherKey = Type.Object({
  id: Type.String(),
  name: Type.String(),
  jwk: Type.Optional(JsonObject('A public JWK')),
  jwksUrl: Type.Optional(Type.String()),
  keys: Type.Optional(Type.Array(JsonObject('A key last fetched from `jwksUrl`'))),
  checkedAt: Type.Optional(Nullable(Timestamp)),
  error: Type.Optional(Nullable(Type.String())),
  createdAt: Timestamp,
});
export const PublisherKeyList = Type.Object({ publisherKeys: Type.Array(PublisherKey) });
type Shown = Static<typeof PublisherKey>;

function show({ id, name, jwksUrl, checkedAt, error, createdAt, ...row }: PublisherKeyRow): Shown {
  const keys = JSON.parse(row.keys) as object[];
  return { id, name, ...(jwksUrl === null ? { jwk: keys[0] } : { jwksUrl, keys, checkedAt, error }), createdAt };
}

/** The only keys that a publisher's signature is checked against. */
@Injectable()
export class PublisherKeysService {
  constructor(
    private readonly changes: Changes,
    private readonly database: Database,
    private readonly keySets: PublisherKeySets,
  ) {}

  async pin(actor: Actor, { name, jwk, jwksUrl }: NewPublisherKey): Promise<Shown> {
    if (jwk !== undefined && jwksUrl !== undefined) throw invalidField('jwksUrl', 'cannot be given with a jwk.');
    const { keys = '[]', ...fetched } =
      jwksUrl === undefined
        ? { keys: JSON.stringify([await readOrRefuse('invalid_key', () => checkPinnedKey(jwk))]) }
        : { jwksUrl, ...(await this.keySets.fetch(jwksUrl)) };
    return this.changes.commit(actor, async (change) => {
      const { tx, tenantId, at } = change;
      if ((await tx.publisherKey.count({ where: { tenantId } })) >= MAX_PINNED_KEYS) {
        throw new Problem('limit_reached', `A tenant can pin ${MAX_PINNED_KEYS} publisher keys. Delete one first.`);
      }
      const id = newId('pub');
      change.record('publisher_key.created', id, { name });
      await forgetValidators(change);
      return show(await tx.publisherKey.create({ data: { tenantId, id, name, keys, ...fetched, createdAt: at } }));
    });
  }

  async list({ tenantId }: Actor): Promise<Static<typeof PublisherKeyList>> {
    const rows = await this.database.asTenant(tenantId, (tx) =>
      tx.publisherKey.findMany({ where: { tenantId }, orderBy: { id: 'asc' } }),
    );
    return { publisherKeys: rows.map(show) };
  }

  async read(actor: Actor, id: string): Promise<Shown> {
    return found(
      (await this.list(actor)).publisherKeys.find((key) => key.id === id),
      'publisher key',
    );
  }

  async refresh(actor: Actor, id: string): Promise<Shown> {
    const { tenantId } = actor;
    await untilRecorded(async () => {
      const pin = await this.database.asTenant(tenantId, (tx) =>
        tx.publisherKey.findUnique({ where: { tenantId, id } }),
      );
      return this.keySets.refresh(actor, found(pin, 'publisher key'));
    });
    return this.read(actor, id);
  }

  delete(actor: Actor, id: string): Promise<void> {
    return this.changes.commit(actor, async (change) => {
      const where = { tenantId: actor.tenantId, id };
      const { name } = found(await change.tx.publisherKey.findUnique({ where }), 'publisher key');
      await change.tx.publisherKey.deleteMany({ where });
      change.record('publisher_key.deleted', id, { name });
      await forgetValidators(change);
    });
  }
}
