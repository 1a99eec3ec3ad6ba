import { Problem, unavailable } from '../errors/problem.js';

/** Connection faults, a read-only standby, deadlocks, exhausted resources, shutdowns and I/O errors. */
const OUTAGE_STATES = /^(08|25006|25P03|28|3D|40|53|55P03|57|58)/;
/** Prisma's codes for an unreachable server, a failed raw query, an exhausted pool and an expired transaction. */
const OUTAGE_CODES = /^(P1|P2010|P2024|P2028|P2034|P2037|E[A-Z])/;

interface DriverFault {
  code?: string;
  cause?: { originalCode?: string };
  meta?: { driverAdapterError?: DriverFault };
}

function isOutage(error: Error & DriverFault): boolean {
  const state = (error.meta?.driverAdapterError ?? error).cause?.originalCode;
  if (state) return OUTAGE_STATES.test(state);
  if (error.code) return OUTAGE_STATES.test(error.code) || OUTAGE_CODES.test(error.code);
  // `pg` reports a lost or refused connection as a bare Error.
  return error.constructor === Error || error.name === 'DriverAdapterError';
}

/** Turns the database being away into a 503, and leaves refusals and bugs as they are. */
export function rethrowOutage(error: unknown): never {
  if (error instanceof Problem || !(error instanceof Error) || !isOutage(error as Error & DriverFault)) throw error;
  throw unavailable('The database is unavailable. Try again shortly.', error);
}
