import { Injectable } from '@nestjs/common';
import { exportJWK, generateKeyPair } from 'jose';
import type { Change } from '../platform/changes/change.js';
import { Settings } from '../platform/config/settings.js';
import type { KeyState, SigningKey } from '../platform/database/generated/client.js';
import { Problem } from '../platform/errors/problem.js';
import { newId } from '../platform/ids.js';
import { Sealer } from '../platform/sealing/sealer.js';

export const PUBLISHED_STATES: KeyState[] = ['pending', 'active', 'retiring'];
const MAX_RETIRING_KEYS = 50;

const after = ({ at }: Change, ms: number): Date => new Date(at.getTime() + ms);

/** Moves a tenant's keys from pending to active, retiring and gone. There is always exactly one active key. */
@Injectable()
export class KeyLifecycle {
  private readonly times;

  constructor(
    settings: Settings,
    private readonly sealer: Sealer,
  ) {
    this.times = settings.keyTimesMs;
  }

  /** The key that signs next. If one is pending already, verifiers may have it cached, so it is kept. */
  async publishNext(change: Change): Promise<SigningKey> {
    const { tx, tenantId, at } = change;
    const pending = await tx.signingKey.findFirst({ where: { tenantId, state: 'pending' } });
    if (pending) return pending;

    const id = newId('key');
    const { privateKey } = await generateKeyPair('Ed25519', { extractable: true });
    const { x = '', d = '' } = await exportJWK(privateKey);
    const sealed = this.sealer.seal(d, { table: 'signing_keys', tenantId, id });
    const dueAt = after(change, this.times.publishAhead);
    change.record('key.published', id);
    return tx.signingKey.create({
      data: { tenantId, id, state: 'pending', publicKey: x, sealed, dueAt, createdAt: at },
    });
  }

  /** The next key signs from now on, and the one that did stays published for a while. */
  async activateNext(change: Change): Promise<SigningKey> {
    const { tx, tenantId, at } = change;
    const { id } = await this.publishNext(change);
    await tx.signingKey.updateMany({
      where: { tenantId, state: 'active' },
      data: { state: 'retiring', sealed: null, replacedAt: at, dueAt: after(change, this.times.retireAfter) },
    });
    change.record('key.activated', id);
    return tx.signingKey.update({ where: { tenantId, id }, data: { state: 'active', activatedAt: at, dueAt: null } });
  }

  async rotate(change: Change, immediate: boolean): Promise<SigningKey> {
    if (
      (await change.tx.signingKey.count({ where: { tenantId: change.tenantId, state: 'retiring' } })) >=
      MAX_RETIRING_KEYS
    ) {
      throw new Problem('limit_reached', `A key set can hold ${MAX_RETIRING_KEYS} retiring keys. Revoke one first.`);
    }
    return immediate ? this.activateNext(change) : this.publishNext(change);
  }

  async withdraw(change: Change, key: SigningKey, state: 'retired' | 'revoked'): Promise<SigningKey> {
    if (!PUBLISHED_STATES.includes(key.state)) return key;
    if (key.state === 'active') await this.activateNext(change);
    change.record(`key.${state}`, key.id);
    return change.tx.signingKey.update({
      where: { tenantId: key.tenantId, id: key.id },
      data: { state, sealed: null, dueAt: null, withdrawnAt: change.at },
    });
  }

  /** Takes whichever scheduled steps are due. */
  async advance(change: Change): Promise<void> {
    const { tx, tenantId, at } = change;
    const due = await tx.signingKey.findMany({ where: { tenantId, dueAt: { lte: at } } });
    for (const key of due)
      await (key.state === 'pending' ? this.activateNext(change) : this.withdraw(change, key, 'retired'));
    if (await tx.signingKey.count({ where: { tenantId, ...this.needsSuccessor(at) } })) await this.publishNext(change);
  }

  /** Matches active keys whose successor must be published now, to take over on time. */
  needsSuccessor(now: Date) {
    const activatedBy = new Date(now.getTime() - this.times.rotateEvery + this.times.publishAhead);
    return { state: 'active', activatedAt: { lte: activatedBy } } as const;
  }
}
