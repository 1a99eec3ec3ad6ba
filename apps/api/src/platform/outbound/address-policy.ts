import ipaddr from 'ipaddr.js';

const GLOBAL_UNICAST = ipaddr.parseCIDR('2000::/3');
/** In a public range, but on Azure it leads to the virtual machine's own host. */
const AZURE_HOST = '168.63.129.16';

function isPublic(address: ipaddr.IPv4 | ipaddr.IPv6): boolean {
  if (address.toString() === AZURE_HOST) return false;
  return address.range() === 'unicast' && (address.kind() === 'ipv4' || address.match(GLOBAL_UNICAST));
}

/** Public addresses, and those in the allowed ranges. An IPv4 address in IPv6 form is judged as IPv4. */
export function addressPolicy(allowedRanges: string[]): (address: string) => boolean {
  const ranges = allowedRanges.map((range) =>
    ipaddr.parseCIDR(range.includes('/') ? range : `${range}/${range.includes(':') ? 128 : 32}`),
  );
  return (text) => {
    const address = ipaddr.process(text);
    return isPublic(address) || ranges.some((range) => range[0].kind() === address.kind() && address.match(range));
  };
}
