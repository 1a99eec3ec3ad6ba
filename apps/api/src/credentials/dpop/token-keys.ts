import { createPrivateKey, type KeyObject } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { exportJWK, exportPKCS8, generateKeyPair, type JSONWebKeySet, type JWK } from 'jose';
import { Database, type Transaction } from '../../platform/database/database.js';
import type { TokenKey } from '../../platform/database/generated/client.js';
import { newId } from '../../platform/ids.js';
import { Sealer } from '../../platform/sealing/sealer.js';

/** The ES256 key that signs access tokens. The first replica to start makes it. */
@Injectable()
export class TokenKeys implements OnModuleInit {
  kid!: string;
  privateKey!: KeyObject;
  keySet!: JSONWebKeySet;

  constructor(
    private readonly database: Database,
    private readonly sealer: Sealer,
  ) {}

  async onModuleInit(): Promise<void> {
    const { id, sealed, publicJwk } = await this.database.asOwner(async (tx) => {
      await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('fleetcard token key'))`;
      return (await tx.tokenKey.findFirst()) ?? this.create(tx);
    });
    const { kty, crv, x, y } = publicJwk as JWK;
    this.kid = id;
    this.privateKey = createPrivateKey(this.sealer.open(sealed, { table: 'token_keys', id }));
    this.keySet = { keys: [{ kty, crv, x, y, kid: id, alg: 'ES256', use: 'sig' }] };
  }

  private async create(tx: Transaction): Promise<TokenKey> {
    const id = newId('key');
    const { publicKey, privateKey } = await generateKeyPair('ES256', { extractable: true });
    const { kty, crv, x, y } = await exportJWK(publicKey);
    const sealed = this.sealer.seal(await exportPKCS8(privateKey), { table: 'token_keys', id });
    return tx.tokenKey.create({ data: { id, publicJwk: { kty, crv, x, y }, sealed, createdAt: new Date() } });
  }
}
