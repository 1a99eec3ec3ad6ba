import { hash } from 'node:crypto';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { createPostgresBackend, Queue, runMigrations, Worker } from 'bullmq';
import { Settings } from '../config/settings.js';
import { Database } from '../database/database.js';
import { Prisma } from '../database/generated/client.js';
import { Storage } from '../database/storage.js';
import { withDeadline } from '../deadline.js';
import { log } from '../observing/log.js';
import { Metrics } from '../observing/metrics.js';
import { KEEP_RECONNECTING, REDIS_TIMEOUT_MS, SharedRedis } from '../redis/shared-redis.js';

const QUEUE = 'schedules';
const RENEW_SCHEDULES_MS = 5000;
/** A connection that is silent for longer than a worker ever blocks, which is 10 s, has hung. */
const SILENCE_MS = 12_000;
const LOOK_FOR_WORK_MS = 1000;
/** A tenant has a bounded number of jobs at a time, so several must be slow at once to keep another waiting. */
const WORKER = { concurrency: 128, runRetryDelay: 1000, lockDuration: 15_000, stalledInterval: 5000 };

interface Schedule {
  everyMs: number;
  run(): Promise<void>;
}

interface TenantWork {
  due: (now: Date) => Prisma.Sql;
  run: (tenantId: string, id: string) => Promise<void>;
}

interface DueJob {
  job: string;
  tenantId: string;
  id: string;
}

interface Backend {
  queue: Pick<Queue, 'add' | 'upsertJobScheduler' | 'getJobScheduler' | 'getJobCounts' | 'close'>;
  worker?: Pick<Worker, 'close'>;
}

/** Recurring work on BullMQ, which gives each run to one replica. It uses Redis, or else the embedded database. */
@Injectable()
export class Jobs implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly schedules = new Map<string, Schedule>();
  private readonly tenantWork = new Map<string, TenantWork>();
  private readonly runs;
  private backend?: Backend;
  private renewal?: NodeJS.Timeout;
  private lookout?: NodeJS.Timeout;

  constructor(
    private readonly settings: Settings,
    private readonly storage: Storage,
    private readonly redis: SharedRedis,
    private readonly database: Database,
    metrics: Metrics,
  ) {
    this.runs = metrics.counter('job_runs_total', 'Scheduled jobs that this replica ran', ['job', 'outcome']);
    metrics.sampled('gauge', 'queue_jobs', 'Jobs in the queue', ['queue', 'state'], async () => {
      if (!this.backend || (redis.client && redis.client.status !== 'ready')) return [];
      const counts = this.backend.queue.getJobCounts('waiting', 'active', 'delayed', 'failed');
      return Object.entries(await withDeadline(counts, REDIS_TIMEOUT_MS)).map(([state, count]) => [
        { queue: QUEUE, state },
        count,
      ]);
    });
  }

  /** `run` finds what is due in Postgres, so a lost or repeated run does no harm. */
  schedule(name: string, everyMs: number, run: () => Promise<void>): void {
    this.schedules.set(name, { everyMs, run });
  }

  /** Gives a job to each row that `due` selects as `tenant_id, id`, for as long as it does. A tenant must have few, and a suspended one's wait. */
  forEachRow(name: string, due: TenantWork['due'], run: TenantWork['run']): void {
    this.tenantWork.set(name, { due, run });
  }

  /** Gives a job to each tenant that `due` selects as `tenant_id`, for as long as it does. */
  forEachTenant(name: string, due: TenantWork['due'], run: (tenantId: string) => Promise<void>): void {
    this.forEachRow(name, (now) => Prisma.sql`SELECT tenant_id, tenant_id AS id FROM (${due(now)}) tenants`, run);
  }

  async onApplicationBootstrap(): Promise<void> {
    const { services } = this.settings;
    const backend = services ? this.onRedis(services.redisUrl) : await this.onEmbedded();
    this.backend = backend;
    if (!backend.worker) return;
    void this.keepSchedules(backend);
    void this.queueDueWork(backend);
  }

  async onModuleDestroy(): Promise<void> {
    const { backend } = this;
    this.backend = undefined;
    clearTimeout(this.renewal);
    clearTimeout(this.lookout);
    for (const part of [backend?.worker, backend?.queue]) {
      if (part) await withDeadline(part.close(), REDIS_TIMEOUT_MS).catch(() => undefined);
    }
  }

  private onRedis(url: string): Backend {
    // Commands wait for Redis without limit: BullMQ never recovers a connection whose first command failed.
    const connection = { url, ...KEEP_RECONNECTING, socketTimeout: SILENCE_MS, maxRetriesPerRequest: null };
    const options = { connection, prefix: this.redis.prefix };
    const queue = new Queue(QUEUE, options).on('error', this.report);
    if (this.settings.role === 'api') return { queue };
    return { queue, worker: new Worker(QUEUE, this.run, { ...options, ...WORKER }).on('error', this.report) };
  }

  private async onEmbedded(): Promise<Backend> {
    const connection = this.storage.createPool({ searchPath: 'bullmq' });
    const client = await connection.connect();
    await runMigrations(client).finally(() => client.release());
    return {
      queue: new Queue(QUEUE, { connection }, createPostgresBackend).on('error', this.report),
      worker: new Worker(QUEUE, this.run, { connection, ...WORKER }, createPostgresBackend).on('error', this.report),
    };
  }

  /** Schedules live in the queue's store, so they are put back whenever it has lost them. */
  private async keepSchedules(backend: Backend): Promise<void> {
    try {
      for (const [name, { everyMs }] of this.schedules) {
        const known = await backend.queue.getJobScheduler(name);
        if (known?.every === everyMs && (known.next ?? 0) > Date.now() - everyMs - RENEW_SCHEDULES_MS) continue;
        await backend.queue.upsertJobScheduler(
          name,
          { every: everyMs },
          { opts: { removeOnComplete: true, removeOnFail: 20 } },
        );
      }
    } catch (error) {
      this.report(error);
    }
    if (this.backend) this.renewal = setTimeout(() => void this.keepSchedules(backend), RENEW_SCHEDULES_MS);
  }

  /**
   * Postgres holds what is due, so the queue may lose any job. The job's id keeps a second one out while it runs, and
   * is free again however it ends: BullMQ requeues a crashed worker's job once its lock expires, and keeps no finished one.
   */
  private async queueDueWork(backend: Backend): Promise<void> {
    try {
      const selects = [...this.tenantWork].map(
        ([name, work]) =>
          Prisma.sql`SELECT DISTINCT ${name}::text AS job, tenant_id AS "tenantId", id FROM (${work.due(new Date())}) due
            WHERE tenant_id NOT IN (SELECT id FROM tenants WHERE status = 'suspended')`,
      );
      const due = await this.database.asOwner((tx) => tx.$queryRaw<DueJob[]>(Prisma.join(selects, ' UNION ALL ')));
      for (const { job, ...data } of due) {
        // Hashed, since the queue's own event log keeps job ids after their tenant is deleted.
        const jobId = `${job}-${hash('sha256', data.id, 'base64url')}`;
        await backend.queue.add(job, data, { jobId, removeOnComplete: true, removeOnFail: true });
      }
    } catch (error) {
      this.report(error);
    }
    if (this.backend) this.lookout = setTimeout(() => void this.queueDueWork(backend), LOOK_FOR_WORK_MS);
  }

  private readonly run = async ({ name, data }: { name: string; data?: Partial<DueJob> }): Promise<void> => {
    const { tenantId, id } = data ?? {};
    try {
      await (tenantId && id ? this.tenantWork.get(name)?.run(tenantId, id) : this.schedules.get(name)?.run());
      this.runs.inc({ job: name, outcome: 'done' });
    } catch (err) {
      this.runs.inc({ job: name, outcome: 'failed' });
      log.warn({ err, job: name }, 'A scheduled job failed, and will run again');
      throw err;
    }
  };

  private readonly report = (err: unknown): void => log.debug({ err }, 'The job queue is unavailable');
}
