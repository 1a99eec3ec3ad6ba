import { resolve } from 'node:path';
import ipaddr from 'ipaddr.js';
import { StartupError } from '../errors/startup-error.js';
import {
  aesKey,
  anyText,
  baseUrl,
  bearerSecret,
  cidr,
  flag,
  integer,
  listOf,
  oneOf,
  pathSuffix,
  serviceUrl,
  Variables,
} from './variables.js';

const DAY_SECONDS = 86_400;

const isLoopback = (host: string): boolean =>
  host === 'localhost' || (ipaddr.isValid(host) && ipaddr.process(host).range() === 'loopback');

export class Settings {
  readonly port: number;
  readonly host: string;
  readonly publicUrl: string;
  readonly role: 'all' | 'api' | 'worker';
  readonly logLevel: string;
  /** Undefined in embedded mode. */
  readonly services?: { databaseUrl: string; redisUrl: string; poolSize: number };
  readonly dataDir: string;
  readonly operatorKey?: string;
  readonly masterKey?: Buffer;
  readonly fallbackMasterKeys: Buffer[];
  readonly keylessEnabled: boolean;
  readonly keylessSuffixes: string[];
  readonly routesEnabled: boolean;
  readonly perMinute: Record<'keyless' | 'keylessGlobal' | 'anonymous' | 'credential', number>;
  readonly trustedProxies: string[];
  readonly egressAllow: string[];
  readonly outboundTimeoutMs: number;
  readonly refreshMs: number;
  readonly cacheBytes: number;
  readonly maxStaleMs: number;
  readonly keyTimesMs: Record<'publishAhead' | 'rotateEvery' | 'retireAfter' | 'fleetSecretOverlap', number>;

  constructor(env: NodeJS.ProcessEnv) {
    const variables = new Variables(env);
    const rpm = (name: string, usual: number) => variables.read(name, integer(1)) ?? usual;
    const duration = (name: string, usual: number) =>
      1000 * (variables.read(name, integer(1, 3650 * DAY_SECONDS)) ?? usual);

    this.port = variables.read('PORT', integer(1, 65_535)) ?? 3000;
    this.host = variables.read('FLEETCARD_HOST', anyText) ?? '127.0.0.1';
    this.publicUrl = variables.read('FLEETCARD_PUBLIC_URL', baseUrl) ?? new URL(`http://127.0.0.1:${this.port}`).origin;
    this.role = variables.read('FLEETCARD_ROLE', oneOf('all', 'api', 'worker')) ?? 'all';
    this.logLevel = variables.read('FLEETCARD_LOG_LEVEL', oneOf('debug', 'info', 'warn', 'error', 'silent')) ?? 'info';
    this.dataDir = resolve(variables.read('FLEETCARD_DATA_DIR', anyText) ?? '.fleetcard');
    this.operatorKey = variables.read('FLEETCARD_OPERATOR_KEY', bearerSecret);
    this.masterKey = variables.read('FLEETCARD_MASTER_KEY', aesKey);
    this.fallbackMasterKeys = variables.read('FLEETCARD_MASTER_KEY_FALLBACKS', listOf(aesKey)) ?? [];
    this.keylessEnabled = variables.read('FLEETCARD_KEYLESS_ENABLED', flag) ?? false;
    this.keylessSuffixes = variables.read('FLEETCARD_KEYLESS_SUFFIXES', listOf(pathSuffix)) ?? [
      '/.well-known/agent-card.json',
    ];
    this.routesEnabled = variables.read('FLEETCARD_ROUTES_ENABLED', flag) ?? false;
    this.perMinute = {
      keyless: rpm('FLEETCARD_KEYLESS_RPM', 120),
      keylessGlobal: rpm('FLEETCARD_KEYLESS_GLOBAL_RPM', 1000),
      anonymous: rpm('FLEETCARD_ANONYMOUS_RPM', 600),
      credential: rpm('FLEETCARD_CREDENTIAL_RPM', 6000),
    };
    this.trustedProxies = variables.read('FLEETCARD_TRUSTED_PROXIES', listOf(cidr)) ?? [];
    this.egressAllow = variables.read('FLEETCARD_EGRESS_ALLOW', listOf(cidr)) ?? [];
    this.outboundTimeoutMs = 1000 * (variables.read('FLEETCARD_OUTBOUND_TIMEOUT_SECONDS', integer(1, 60)) ?? 5);
    this.refreshMs = duration('FLEETCARD_REFRESH_SECONDS', 3600);
    this.cacheBytes = 2 ** 20 * (variables.read('FLEETCARD_CACHE_MB', integer(1, 65_536)) ?? 66);
    this.maxStaleMs = 1000 * (variables.read('FLEETCARD_MAX_STALE_SECONDS', integer(3, DAY_SECONDS)) ?? 60);
    this.keyTimesMs = {
      publishAhead: duration('FLEETCARD_KEY_PUBLISH_SECONDS', 15 * 60),
      rotateEvery: duration('FLEETCARD_KEY_ROTATE_SECONDS', 30 * DAY_SECONDS),
      retireAfter: duration('FLEETCARD_KEY_RETIRE_SECONDS', 7 * DAY_SECONDS),
      fleetSecretOverlap: duration('FLEETCARD_FLEET_SECRET_OVERLAP_SECONDS', DAY_SECONDS),
    };

    const databaseUrl = variables.read('DATABASE_URL', serviceUrl('postgresql', 'postgres'));
    const redisUrl = variables.read('REDIS_URL', serviceUrl('redis', 'rediss'));
    const poolSize = variables.read('FLEETCARD_DATABASE_POOL', integer(1, 1000)) ?? 10;
    if (databaseUrl && redisUrl) this.services = { databaseUrl, redisUrl, poolSize };

    if (variables.isSet('DATABASE_URL') || variables.isSet('REDIS_URL')) {
      variables.require(
        ['DATABASE_URL', 'REDIS_URL'],
        'too: set both DATABASE_URL and REDIS_URL, or neither for the embedded database',
      );
      variables.require(
        ['FLEETCARD_OPERATOR_KEY', 'FLEETCARD_MASTER_KEY'],
        'on Postgres, to the same value on every replica',
      );
    } else if (this.role !== 'all') {
      variables.faults.push('FLEETCARD_ROLE must be all on the embedded database, which only one process can open.');
    }
    if (!isLoopback(this.host)) {
      variables.require(
        ['FLEETCARD_PUBLIC_URL', 'FLEETCARD_TRUSTED_PROXIES'],
        'when FLEETCARD_HOST is not a loopback address',
      );
    }
    if (this.keyTimesMs.publishAhead >= this.keyTimesMs.rotateEvery) {
      variables.faults.push('FLEETCARD_KEY_PUBLISH_SECONDS must be less than FLEETCARD_KEY_ROTATE_SECONDS.');
    }
    if (variables.faults.length) throw new StartupError(variables.faults.join('\n'));
  }
}
