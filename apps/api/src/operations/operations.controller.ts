import { Controller, Get, Header, Post } from '@nestjs/common';
import { Type } from '@sinclair/typebox';
import { prometheusContentType } from 'prom-client';
import { recordOperatorEvent } from '../platform/changes/operator-events.js';
import { Database } from '../platform/database/database.js';
import { TenantDirectory } from '../platform/freshness/tenant-directory.js';
import { Endpoint } from '../platform/http/endpoint.js';
import { Metrics } from '../platform/observing/metrics.js';
import { SealedRows } from '../platform/sealing/sealed-rows.js';
import { Sealer } from '../platform/sealing/sealer.js';

const Health = Type.Object({ status: Type.Literal('ok') });
const Resealed = Type.Object({ resealed: Type.Integer({ description: 'How many secrets were encrypted again.' }) });

@Controller()
export class OperationsController {
  constructor(
    private readonly directory: TenantDirectory,
    private readonly metrics: Metrics,
    private readonly sealedRows: SealedRows,
    private readonly sealer: Sealer,
    private readonly database: Database,
  ) {}

  @Get('health/live')
  @Endpoint({ access: 'public', summary: 'Tell whether the process runs', returns: Health })
  getLiveness() {
    return { status: 'ok' };
  }

  /** It does not ask Postgres or Redis, or a short outage would pull every replica from the load balancer at once. */
  @Get('health/ready')
  @Endpoint({ access: 'public', summary: 'Tell whether this replica can serve reads', returns: Health })
  getReadiness() {
    this.directory.assertFresh();
    return { status: 'ok' };
  }

  @Get('metrics')
  @Header('content-type', prometheusContentType)
  @Endpoint({ access: 'operator', summary: 'Get Prometheus metrics', returns: Type.String(), mediaType: 'text/plain' })
  getMetrics() {
    return this.metrics.registry.metrics();
  }

  @Post('v1/master-key/reseal')
  @Endpoint({
    access: 'operator',
    summary: 'Encrypt every stored secret with the current master key',
    returns: Resealed,
  })
  async resealSecrets() {
    const resealed = await this.sealedRows.reseal();
    if (resealed)
      await this.database.asOwner((tx) => recordOperatorEvent(tx, 'master_key.resealed', this.sealer.fingerprint));
    return { resealed };
  }
}
