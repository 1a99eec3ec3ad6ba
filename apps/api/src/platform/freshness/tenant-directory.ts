import { EventEmitter, once } from 'node:events';
import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import type pg from 'pg';
import { Settings } from '../config/settings.js';
import { Storage } from '../database/storage.js';
import { withDeadline } from '../deadline.js';
import { unavailable } from '../errors/problem.js';
import { log } from '../observing/log.js';
import { Metrics } from '../observing/metrics.js';
import { deletedState, type TenantState } from './tenant-state.js';

const POLL_MS = 750;
const POLL_SILENCE_MS = 3000;

/** `history` changes with a restart, a failover or a restore: whatever can take back a commit. */
const LIST_TENANTS = `
  SELECT coalesce(json_agg(state), '[]') AS states,
    concat_ws(' ', extract(epoch FROM pg_postmaster_start_time()), pg_relation_filepath('tenants')) AS history
  FROM (
    SELECT id, status, version, agents_version AS "agentsVersion",
      credentials_version AS "credentialsVersion", signing_version AS "signingVersion"
    FROM tenants) state`;

/**
 * Every tenant's version counters, in memory, so that neither a warm read nor an unknown id reaches Postgres.
 * Writes and wake-ups update it at once. Polling makes a lost wake-up a delay and not a leak.
 */
@Injectable()
export class TenantDirectory
  extends EventEmitter<{ rewound: []; recovered: [] }>
  implements OnModuleInit, OnModuleDestroy
{
  /** Grows with every change to any tenant. */
  version = 0;

  private readonly states = new Map<string, TenantState>();
  private readonly learnedDuringPoll = new Set<string>();
  private readonly pool: pg.Pool;
  private history?: string;
  private confirmedAt = -Infinity;
  /** Set while polls fail, and settled by the first that does not. */
  private recovery?: Promise<unknown>;
  private timer?: NodeJS.Timeout;
  private stopped = false;

  constructor(
    storage: Storage,
    private readonly settings: Settings,
    metrics: Metrics,
  ) {
    super();
    // Its own connection, so that busy requests cannot delay it.
    this.pool = storage.createPool({ size: 1, silenceMs: POLL_SILENCE_MS });
    metrics.sampled(
      'gauge',
      'staleness_seconds',
      'Time since Postgres last confirmed what this replica holds',
      [],
      () => [[{}, (performance.now() - this.confirmedAt) / 1000]],
    );
  }

  async onModuleInit(): Promise<void> {
    await this.poll();
    this.pollLater();
  }

  onModuleDestroy(): void {
    this.stopped = true;
    clearTimeout(this.timer);
  }

  assertFresh(): void {
    if (performance.now() - this.confirmedAt > this.settings.maxStaleMs) {
      throw unavailable('This replica has been without its database for too long to know what is current.');
    }
  }

  /** An active or suspended tenant. */
  find(id: string): TenantState | undefined {
    this.assertFresh();
    const state = this.states.get(id);
    return state?.status === 'deleted' ? undefined : state;
  }

  /** To everyone else, a suspended tenant looks like one that never was. */
  findActive(id: string): TenantState | undefined {
    const state = this.find(id);
    return state?.status === 'active' ? state : undefined;
  }

  /** Takes note of a committed change. Notes may come in any order. */
  learn(state: TenantState): void {
    if (state.version <= (this.states.get(state.id)?.version ?? -1)) return;
    this.learnedDuringPoll.add(state.id);
    this.states.set(state.id, state);
    this.version++;
  }

  /** Takes note of a state that no commit can have overtaken. If a newer one is known, the database went back. */
  learnLatest(state: TenantState): void {
    if (state.version < (this.states.get(state.id)?.version ?? -1)) {
      this.states.delete(state.id);
      this.emit('rewound');
    }
    this.learn(state);
  }

  /** After an outage, waits briefly for the poll that lets this replica answer again. */
  async awaitRecovery(): Promise<void> {
    if (this.recovery) await withDeadline(this.recovery, POLL_MS + POLL_SILENCE_MS).catch(() => undefined);
  }

  suspendedIds(): string[] {
    return [...this.states.values()].filter(({ status }) => status === 'suspended').map(({ id }) => id);
  }

  private async poll(): Promise<void> {
    const startedAt = performance.now();
    this.learnedDuringPoll.clear();
    const { rows } = await this.pool.query<{ states: TenantState[]; history: string }>(LIST_TENANTS);
    const { states = [], history } = rows[0] ?? {};

    // Versions alone would miss a step back, once later writes have used the lost numbers again.
    if (history !== this.history) {
      this.history = history;
      this.emit('rewound');
      for (const id of this.states.keys()) if (!this.learnedDuringPoll.has(id)) this.states.delete(id);
      this.version++;
    }
    const gone = new Set(this.states.keys());
    for (const state of states) {
      gone.delete(state.id);
      if (this.learnedDuringPoll.has(state.id)) this.learn(state);
      else this.learnLatest(state);
    }
    // Deleted tenants stay known, so that one that a restore brings back counts as a fall too.
    for (const id of gone) if (!this.learnedDuringPoll.has(id)) this.learn(deletedState(id));
    this.confirmedAt = startedAt;
  }

  private pollLater(): void {
    if (this.stopped) return;
    this.timer = setTimeout(() => void this.pollAndReport(), POLL_MS);
  }

  private async pollAndReport(): Promise<void> {
    try {
      await this.poll();
      if (this.emit('recovered')) log.info('The database is back');
      this.recovery = undefined;
    } catch (err) {
      if (!this.recovery && !this.stopped) log.warn({ err }, 'The database is unavailable: serving what is held');
      this.recovery ??= once(this, 'recovered');
    }
    this.pollLater();
  }
}
