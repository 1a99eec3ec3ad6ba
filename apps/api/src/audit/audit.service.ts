import { Injectable } from '@nestjs/common';
import type { Static } from '@sinclair/typebox';
import type { Actor } from '../platform/access/caller.js';
import { Database } from '../platform/database/database.js';
import { found } from '../platform/errors/problem.js';
import { type PageQuery, readPageBy } from '../platform/http/paging.js';
import type { AuditEvent, AuditPage, AuditQuery, OperatorAuditPage } from './audit.dto.js';

const omit = { tenantId: true } as const;

@Injectable()
export class AuditService {
  constructor(private readonly database: Database) {}

  async list({ tenantId }: Actor, query: AuditQuery): Promise<Static<typeof AuditPage>> {
    const [gte, lt] = [query.since, query.until].map((time) => (time ? new Date(time) : undefined));
    const where = { tenantId, at: { gte, lt }, type: query.type, subject: query.subject, actor: query.actor };
    const { rows, nextCursor } = await this.database.asTenant(tenantId, (tx) =>
      readPageBy('sequence', 'desc', query, (pageOf) => tx.event.findMany({ ...pageOf(where), omit })),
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
    const { rows, nextCursor } = await this.database.asOwner((tx) =>
      readPageBy('id', 'desc', query, (pageOf) => tx.operatorEvent.findMany(pageOf({}))),
    );
    return { events: rows, nextCursor };
  }
}
