import type { Redis } from 'ioredis';
import { unavailable } from '../../platform/errors/problem.js';
import { type Claim, ReplayStore } from './replay-store.js';

const MAX_BATCH = 500;

/**
 * The epoch is kept with the id of the server run that began it. A flush removes it; a restart from a snapshot or
 * a failover, either of which can lose recent proofs, changes the run id. Each begins a new epoch.
 * KEYS: the epoch, then each proof. ARGV: the run id, the time, then each proof's lifetime.
 */
const CLAIM_SCRIPT = `
  local epoch = redis.call('HMGET', KEYS[1], 'run', 'since')
  if epoch[1] ~= ARGV[1] then
    epoch[2] = ARGV[2]
    redis.call('HSET', KEYS[1], 'run', ARGV[1], 'since', ARGV[2])
  end
  local firsts = {}
  for i = 2, #KEYS do
    firsts[i - 1] = redis.call('SET', KEYS[i], '', 'NX', 'PX', ARGV[i + 1]) and '1' or '0'
  end
  return { epoch[2], table.concat(firsts) }`;

interface ClaimCommand {
  claimProofs(keyCount: number, keys: string[], args: (string | number)[]): Promise<[string, string]>;
}

interface Batch {
  keys: string[];
  lifetimes: number[];
  answer: Promise<[epoch: string, firsts: string]>;
}

/** Proofs that arrive in one turn of the event loop share a round trip. It fails closed. */
export class RedisReplayStore extends ReplayStore {
  private runId?: Promise<string>;
  private open?: Batch;

  constructor(
    private readonly redis: Redis,
    private readonly prefix: string,
  ) {
    super();
    redis.defineCommand('claimProofs', { lua: CLAIM_SCRIPT });
    redis.on('close', () => (this.runId = undefined));
  }

  async claim(replayId: string, keepUntilMs: number): Promise<Claim> {
    if (!this.open || this.open.keys.length >= MAX_BATCH) this.open = this.newBatch();
    const { keys, lifetimes, answer } = this.open;
    const place = keys.push(`${this.prefix}:proof:${replayId}`) - 1;
    lifetimes.push(Math.max(1, Math.ceil(keepUntilMs - Date.now())));

    const [epoch, firsts] = await answer;
    return { first: firsts[place] === '1', epoch: Number(epoch) };
  }

  private newBatch(): Batch {
    const keys: string[] = [];
    const lifetimes: number[] = [];
    const answer = new Promise(setImmediate).then(() => {
      if (this.open?.keys === keys) this.open = undefined;
      return this.send(keys, lifetimes);
    });
    return { keys, lifetimes, answer };
  }

  private async send(keys: string[], lifetimes: number[]): Batch['answer'] {
    try {
      const runId = await (this.runId ??= this.readRunId());
      const allKeys = [`${this.prefix}:proof-epoch`, ...keys];
      return await (this.redis as Redis & ClaimCommand).claimProofs(allKeys.length, allKeys, [
        runId,
        Date.now(),
        ...lifetimes,
      ]);
    } catch (error) {
      this.runId = undefined;
      throw unavailable(
        'Redis is unavailable, so a replayed DPoP proof could not be detected. API keys still work.',
        error,
      );
    }
  }

  private async readRunId(): Promise<string> {
    const runId = /^run_id:(\w+)/m.exec(await this.redis.info('server'))?.[1];
    if (!runId) throw new Error('Redis reports no run_id, so its restarts cannot be detected');
    return runId;
  }
}
