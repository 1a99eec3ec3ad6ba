import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Database } from '../database/database.js';
import { Prisma } from '../database/generated/client.js';
import { StartupError } from '../errors/startup-error.js';
import { type Row, SEALED_TABLES, Sealer } from './sealer.js';

const BATCH = 200;

export const FINGERPRINTS_IN_USE = SEALED_TABLES.map(
  (table) => `SELECT split_part(sealed, '.', 1) AS fingerprint FROM ${table} WHERE sealed IS NOT NULL`,
).join(' UNION ');

/** Looks after every sealed value in the database at once. */
@Injectable()
export class SealedRows implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly sealer: Sealer,
  ) {}

  async onModuleInit(): Promise<void> {
    const used = await this.database.asOwner((tx) =>
      tx.$queryRaw<{ fingerprint: string }[]>(Prisma.raw(FINGERPRINTS_IN_USE)),
    );
    if (used.every(({ fingerprint }) => this.sealer.canOpen(fingerprint))) return;
    throw new StartupError(
      'FLEETCARD_MASTER_KEY is not the key that encrypted this data. ' +
        'Set the right one, or during a rotation add the other key to FLEETCARD_MASTER_KEY_FALLBACKS.',
    );
  }

  /** Encrypts again whatever a fallback key sealed, and returns how many values that was. Safe to interrupt. */
  async reseal(): Promise<number> {
    let total = 0;
    for (const table of SEALED_TABLES) {
      for (let count; (count = await this.resealBatch(table)) > 0;) total += count;
    }
    return total;
  }

  private resealBatch(table: Row['table']): Promise<number> {
    const name = Prisma.raw(table);
    return this.database.asOwner(async (tx) => {
      const rows = await tx.$queryRaw<(Omit<Row, 'table'> & { sealed: string })[]>`
        SELECT id, sealed, to_jsonb(t) ->> 'tenant_id' AS "tenantId" FROM ${name} t
        WHERE NOT starts_with(sealed, ${this.sealer.fingerprint}) LIMIT ${BATCH}`;
      for (const { sealed, ...ids } of rows) {
        const row = { table, ...ids };
        const resealed = this.sealer.seal(this.sealer.open(sealed, row), row);
        await tx.$executeRaw`UPDATE ${name} SET sealed = ${resealed} WHERE id = ${row.id} AND sealed = ${sealed}`;
      }
      return rows.length;
    });
  }
}
