import type { LookupAddress } from 'node:dns';
import { lookup, type Resolver } from 'node:dns/promises';

/**
 * The system's resolver runs on a few threads that the whole process shares, so one tenant's stalling name server could
 * block them all. It gets only names without a dot, which are the operator's own. Others go to DNS without a thread.
 */
export async function addressesOf(hostname: string, resolver: Resolver): Promise<LookupAddress[]> {
  if (!hostname.includes('.')) return lookup(hostname, { all: true });
  const [v4, v6] = await Promise.allSettled([resolver.resolve4(hostname), resolver.resolve6(hostname)]);
  if (v4.status === 'rejected' && v6.status === 'rejected') throw v4.reason;
  const found = (result: PromiseSettledResult<string[]>, family: number) =>
    result.status === 'fulfilled' ? result.value.map((address) => ({ address, family })) : [];
  return [...found(v4, 4), ...found(v6, 6)];
}
