import { lookup } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import { buildConnector } from 'undici';

export const NOT_ALLOWED = 'its address is not public, and FLEETCARD_EGRESS_ALLOW does not list it';

/** The socket connects only to addresses that were judged, so a name that changes its answer gains nothing. */
export function guardedConnector(isAllowed: (address: string) => boolean): buildConnector.connector {
  const allowedLookup: LookupFunction = (hostname, options, done) => {
    lookup(hostname, { ...options, all: true }, (error, found) => {
      const allowed = error ? [] : found.filter(({ address }) => isAllowed(address));
      const [first] = allowed;
      if (!first) done(error ?? new Error(NOT_ALLOWED), []);
      else if (options.all) done(null, allowed);
      else done(null, first.address, first.family);
    });
  };
  const connect = buildConnector({ lookup: allowedLookup });

  return (options, done) => {
    // A literal address is never looked up.
    if (isIP(options.hostname) && !isAllowed(options.hostname)) done(new Error(NOT_ALLOWED), null);
    else connect(options, done);
  };
}
