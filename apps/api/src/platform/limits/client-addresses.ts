import type { IncomingMessage } from 'node:http';
import { Injectable } from '@nestjs/common';
import ipaddr from 'ipaddr.js';
import { LRUCache } from 'lru-cache';
import proxyAddr from 'proxy-addr';
import { Settings } from '../config/settings.js';

const REMEMBERED_ADDRESSES = 10_000;
const LONGEST_ADDRESS = 64;

/** Some proxies add the port of the hop before them, which must neither make a new bucket nor hide a trusted hop. */
const hostOf = (address: string): string =>
  /^\[(.+)\](?::\d+)?$|^([\d.]+):\d+$/.exec(address)?.slice(1).join('') ?? address;

/** One IPv6 subscriber holds a whole /64. */
function bucketOf(host: string): string {
  if (!ipaddr.isValid(host)) return 'unknown';
  const parsed = ipaddr.process(host);
  return parsed instanceof ipaddr.IPv6 ? parsed.parts.slice(0, 4).join(':') : parsed.toString();
}

/** Names the client behind a request, for rate limits. */
@Injectable()
export class ClientAddresses {
  private readonly addresses: LRUCache<string, { trusted: boolean; bucket: string }>;

  constructor(settings: Settings) {
    const isTrusted = proxyAddr.compile(settings.trustedProxies);
    // Parsing an address costs more than the rest of a warm read's own work.
    this.addresses = new LRUCache({
      max: REMEMBERED_ADDRESSES,
      memoMethod: (address) => ({ trusted: isTrusted(hostOf(address), 0), bucket: bucketOf(hostOf(address)) }),
    });
  }

  of(request: IncomingMessage): string {
    const peer = this.describe(request.socket.remoteAddress);
    if (!peer.trusted) return peer.bucket;
    return this.describe(proxyAddr(request, (address) => this.describe(address).trusted)).bucket;
  }

  private describe(address = '') {
    const short = address.length > LONGEST_ADDRESS ? '' : address;
    // The key is a copy, because a slice would keep its whole header alive.
    return this.addresses.get(short) ?? this.addresses.memo(structuredClone(short));
  }
}
