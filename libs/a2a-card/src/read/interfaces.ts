import type { AgentInterface } from '../agent-card.js';
import { isList, isObject, withoutUndefined } from '../json.js';
import { Fields, type Field } from './field.js';
import { readBinding, readProtocolVersion } from './protocol.js';
import { HAS_CREDENTIALS, OTHER_SCHEME, endpointFault } from './urls.js';
import { fillIn, readText, readToken } from './values.js';

const DEFAULT_BINDING = 'JSONRPC';
const DEFAULT_VERSION = '0.3';
const SOUNDS_LIKE_ENDPOINT = /endpoint|interface|^(a2a|agent|base|service)_?url$/i;

/** An endpoint as the publisher stated it. */
interface Endpoint {
  source: Field;
  urlField: Field;
  url: string;
  binding?: string;
  version?: string;
  tenant?: string;
  /** A fault in it refuses the card even when other endpoints work. */
  isEssential: boolean;
}

function endpointAt(urlField: Field, rest: Omit<Endpoint, 'url' | 'urlField'>): Endpoint {
  return { urlField, url: readToken(urlField) ?? '', ...rest };
}

function readEntry(entry: Field, isOlder: boolean): Endpoint {
  if (!isObject(entry.value)) return endpointAt(entry, { source: entry, isEssential: false });
  const fields = new Fields(entry);
  const endpoint = endpointAt(fields.take('url'), {
    source: entry,
    binding: readBinding(
      isOlder ? fields.take('transport', 'protocolBinding') : fields.take('protocolBinding', 'transport'),
    ),
    version: readProtocolVersion(fields.take('protocolVersion')),
    tenant: readText(fields.take('tenant')),
    isEssential: !isOlder,
  });
  fields.finish();
  return endpoint;
}

/** Leaves out the endpoints that no client could call, or refuses the card if it depends on them. */
function keepCallable(endpoints: Endpoint[]): Set<Endpoint> {
  const faults = endpoints.map(({ url, binding }) => endpointFault(url, binding ?? DEFAULT_BINDING));
  const callable = new Set(endpoints.filter((_, index) => !faults[index]));
  endpoints.forEach(({ urlField, isEssential }, index) => {
    const fault = faults[index];
    if (!fault) return;
    if (callable.size === 0 || fault === HAS_CREDENTIALS || (isEssential && fault !== OTHER_SCHEME)) {
      urlField.refuse(`The endpoint ${fault}. Write the agent's address, such as https://agent.example.com/a2a.`);
    } else urlField.adjust(`Left out: the endpoint ${fault}.`);
  });
  return callable;
}

export function readInterfaces(card: Fields): AgentInterface[] {
  const supported = card.take('supportedInterfaces');
  const current = supported.items().map((entry) => readEntry(entry, false));

  const url = card.take('url');
  const transport = card.take('preferredTransport');
  const version = card.take('protocolVersion', 'protocolVersions');
  for (const field of [transport, version])
    if (field.isPresent) field.adjust('Stated per entry of supportedInterfaces instead.');
  const binding = readBinding(transport);
  const cardVersion = readProtocolVersion(isList(version.value) ? version.child(0, version.value[0]) : version);
  const older = [
    ...(url.isPresent ? [endpointAt(url, { source: url, binding, isEssential: current.length === 0 })] : []),
    ...card
      .take('additionalInterfaces')
      .items()
      .map((entry) => readEntry(entry, true)),
  ];
  if (current.length + older.length === 0) {
    const lookalike = card.untaken().find(({ path }) => SOUNDS_LIKE_ENDPOINT.test(path));
    const aside = lookalike ? `, and ${lookalike.path} is not an A2A field` : '';
    supported.refuse(
      `The card has no endpoint${aside}. Add supportedInterfaces: [{url, protocolBinding, protocolVersion}], or url.`,
    );
  }

  const callable = keepCallable([...current, ...older]);
  const interfaces = new Map<string, AgentInterface>();
  const addresses = new Set<string>();
  const addressOf = (address: string, by?: string) => JSON.stringify([address, by]);

  function add(endpoint: Endpoint, protocolBinding: string, protocolVersion: string): void {
    const entry = withoutUndefined({ url: endpoint.url, protocolBinding, protocolVersion, tenant: endpoint.tenant });
    const key = JSON.stringify(entry);
    if (interfaces.has(key)) endpoint.urlField.adjust('Left out: it repeats an earlier interface.');
    interfaces.set(key, entry);
    addresses.add(addressOf(entry.url)).add(addressOf(entry.url, protocolBinding));
  }

  // An entry without a binding may have it stated in the older fields.
  const olderBindings = new Map(older.toReversed().map((endpoint) => [endpoint.url, endpoint.binding]));
  for (const endpoint of current.filter((each) => callable.has(each))) {
    const missing = (key: string) => endpoint.source.child(key, undefined);
    add(
      endpoint,
      endpoint.binding ?? fillIn(missing('protocolBinding'), olderBindings.get(endpoint.url) ?? DEFAULT_BINDING),
      endpoint.version ?? fillIn(missing('protocolVersion'), cardVersion ?? DEFAULT_VERSION),
    );
  }
  for (const endpoint of older.filter((each) => callable.has(each))) {
    if (addresses.has(addressOf(endpoint.url, endpoint.binding))) {
      endpoint.urlField.adjust('Already in supportedInterfaces.');
      continue;
    }
    const protocolVersion = endpoint.version ?? cardVersion ?? DEFAULT_VERSION;
    endpoint.urlField.adjust(`Moved to supportedInterfaces[${interfaces.size}], as A2A ${protocolVersion}.`);
    add(endpoint, endpoint.binding ?? DEFAULT_BINDING, protocolVersion);
  }
  return [...interfaces.values()];
}
