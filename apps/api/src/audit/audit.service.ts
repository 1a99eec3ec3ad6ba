import { Injectable } from '@nestjs/common';
import type { Static } from '@sinclair/typebox';
import type { Actor } from '../platform/access/caller.js';
import { Database } from '../platform/database/database.js';
import { found } from '../platform/errors/problem.js';
import { type PageQuery, readPage } from '../platform/http/paging.js';
import type { AuditEvent, AuditPage, AuditQuery, OperatorAuditPage } from './audit.dto.js';

const omit = { tenantId: true } as const;

@Injectable()
export class AuditService {
  constructor(private readonly database: Database) {}

  async list({ tenantId }: Actor, query: AuditQuery): Promise<Static<typeof AuditPage>> {
    const [gte, lt] = [query.since, query.until].map((time) => (time ? new Date(time) : undefined));
    const where = {
      tenantId,
      at: { gte, lt },
      type: query.type,
      subject: query.subject,
      actor: query.actor,
      sequence: query.before,
    };
    const { rows, nextCursor } = await readPage(
      query,
      (take) =>
        this.database.asTenant(tenantId, (tx) =>
          tx.event.findMany({ where, omit, orderBy: { sequence: 'desc' }, take }),
        ),
      ({ sequence }) => sequence,
    );
    return { events: rows, nextCursor };
  }

  async read({ tenantId }: Actor, id: string): Promise<Static<typeof AuditEvent>> {
    return found(
      await this.database.asTenant(tenantId, (tx) => tx.event.findUnique({ where: { tenantId, id }, omit })),
      'event',
    );
  }

  async listForOperator(query: PageQuery): Promise<Static<typeof OperatorAuditPage>> {
    const where = { id: { lt: query.cursor } };
    const { rows, nextCursor } = await readPage(
      query,
      (take) => this.database.asOwner((tx) => tx.operatorEvent.findMany({ where, orderBy: { id: 'desc' }, take })),
      ({ id }) => id,
    );
    return { events: rows, nextCursor };
  }
}
