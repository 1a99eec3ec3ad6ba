import { Injectable } from '@nestjs/common';
import { type Static, Type } from '@sinclair/typebox';
import { checkPinnedKey } from '#a2a-card';
import type { Actor } from '../platform/access/caller.js';
import { Changes } from '../platform/changes/changes.js';
import { Database } from '../platform/database/database.js';
import type { PublisherKey as PublisherKeyRow } from '../platform/database/generated/client.js';
import { found, Problem } from '../platform/errors/problem.js';
import { JsonObject, Timestamp } from '../platform/http/schemas.js';
import { newId } from '../platform/ids.js';
import { readOrRefuse } from './refusals.js';

const MAX_PINNED_KEYS = 50;

export const PublisherKey = Type.Object({
  id: Type.String(),
  name: Type.String(),
  jwk: JsonObject('A public JWK'),
  createdAt: Timestamp,
});
export const PublisherKeyList = Type.Object({ publisherKeys: Type.Array(PublisherKey) });
type Shown = Static<typeof PublisherKey>;

const show = ({ id, name, jwk, createdAt }: PublisherKeyRow): Shown => ({
  id,
  name,
  jwk: JSON.parse(jwk) as object,
  createdAt,
});

/** The only keys that a publisher's signature is checked against. */
@Injectable()
export class PublisherKeysService {
  constructor(
    private readonly changes: Changes,
    private readonly database: Database,
  ) {}

  async pin(actor: Actor, name: string, given: unknown): Promise<Shown> {
    const jwk = JSON.stringify(await readOrRefuse('invalid_key', () => checkPinnedKey(given)));
    return this.changes.commit(actor, async (change) => {
      const { tx, tenantId, at } = change;
      if ((await tx.publisherKey.count({ where: { tenantId } })) >= MAX_PINNED_KEYS) {
        throw new Problem('limit_reached', `A tenant can pin ${MAX_PINNED_KEYS} publisher keys. Delete one first.`);
      }
      const id = newId('pub');
      change.record('publisher_key.created', id, { name });
      return show(await tx.publisherKey.create({ data: { tenantId, id, name, jwk, createdAt: at } }));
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

  delete(actor: Actor, id: string): Promise<void> {
    return this.changes.commit(actor, async (change) => {
      const where = { tenantId: actor.tenantId, id };
      const { name } = found(await change.tx.publisherKey.findUnique({ where }), 'publisher key');
      await change.tx.publisherKey.deleteMany({ where });
      change.record('publisher_key.deleted', id, { name });
    });
  }
}
