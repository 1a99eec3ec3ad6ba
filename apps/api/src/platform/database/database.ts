import { Injectable } from '@nestjs/common';
import { PrismaPg } from '@prisma/adapter-pg';
import { Settings } from '../config/settings.js';
import { Prisma, PrismaClient } from './generated/client.js';
import { rethrowOutage } from './outage.js';
import { Storage } from './storage.js';
import { TENANT_ROLE_SQL } from './tenant-role.js';

export type Transaction = Prisma.TransactionClient;

const SILENCE_MS = 10_000;

@Injectable()
export class Database {
  private readonly prisma: PrismaClient;

  constructor(storage: Storage, settings: Settings) {
    this.prisma = new PrismaClient({
      adapter: new PrismaPg(storage.createPool({ size: settings.services?.poolSize, silenceMs: SILENCE_MS })),
      transactionOptions: { maxWait: SILENCE_MS, timeout: 3 * SILENCE_MS },
      errorFormat: 'minimal',
    });
  }

  /**
   * A transaction that row-level security confines to one tenant, and on request to others' external agents.
   * `paging` makes queries walk an index in order. The policies make the planner expect so few rows that it would
   * rather sort the whole tenant for each page.
   */
  asTenant<T>(
    tenantId: string,
    work: (tx: Transaction) => Promise<T>,
    { acrossTenants = false, paging = false } = {},
  ): Promise<T> {
    return this.asOwner(async (tx) => {
      const scans = paging ? 'off' : 'on';
      // The idle limit frees a tenant's row lock when the replica that holds it freezes.
      await tx.$executeRaw`SELECT
        set_config('role', ${Prisma.raw(TENANT_ROLE_SQL)}, true),
        set_config('fleetcard.tenant_id', ${tenantId}, true),
        set_config('fleetcard.across_tenants', ${acrossTenants ? 'on' : 'off'}, true),
        set_config('enable_bitmapscan', ${scans}, true),
        set_config('enable_seqscan', ${scans}, true),
        set_config('idle_in_transaction_session_timeout', ${String(SILENCE_MS)}, true)`;
      return work(tx);
    });
  }

  /** A transaction that sees every tenant. For the operator and for scheduled work only. */
  asOwner<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
    return this.prisma.$transaction(work).catch(rethrowOutage);
  }
}
