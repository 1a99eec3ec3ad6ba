import { Resolver } from 'node:dns/promises';
import { isIP, type LookupFunction } from 'node:net';
import { buildConnector } from 'undici';
import { addressesOf } from './addresses-of.js';

export const NOT_ALLOWED = 'its address is not public, and FLEETCARD_EGRESS_ALLOW does not list it';

/** The socket connects only to addresses that were judged, so a name that changes its answer gains nothing. */
export function guardedConnector(isAllowed: (address: string) => boolean): buildConnector.connector {
  const resolver = new Resolver({ timeout: 1000, tries: 2 });
  const allowedLookup: LookupFunction = (hostname, options, done) => {
    addressesOf(hostname, resolver).then(
      (found) => {
        const allowed = found.filter(({ address }) => isAllowed(address));
        const [first] = allowed;
        if (!first) done(new Error(NOT_ALLOWED), []);
        else if (options.all) done(null, allowed);
        else done(null, first.address, first.family);
      },
      (error: unknown) => done(error as Error, []),
    );
  };
  const connect = buildConnector({ lookup: allowedLookup });

  return (options, done) => {
    // A literal address is never looked up.
    if (isIP(options.hostname) && !isAllowed(options.hostname)) done(new Error(NOT_ALLOWED), null);
    else connect(options, done);
  };
}
