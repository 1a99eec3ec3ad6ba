import type { JSONWebKeySet } from 'jose';
import { type Fleetcard, FleetcardError, VerificationError } from '#client';
import { type Asking, connect } from '../connect.js';
import { Failure, usageError } from '../failure.js';
import { isObject } from '../files/json.js';
import { nameOf } from '../files/text.js';
import { counted, show } from '../terminal/output.js';
import { details } from '../terminal/table.js';
import { type Expected, expectedAt, keySetUrl, tenantOfKeySet } from './addresses.js';
import { loadJson } from './download.js';
import { checkAsAnyones, checkAsTenants, headersOf, type Signed } from './signatures.js';

export interface VerifyOptions extends Asking {
  jwks?: string;
  a2aVersion: string;
}

interface Verdict extends Signed {
  keySet: string;
  /** False when only the signature said which tenant it is. */
  tenantExpected: boolean;
}

const FORMS = {
  'as-served': 'as served: every field is covered',
  specification: "the specification's (A2A 8.4.1)",
  sdk: "the official SDKs'",
  jwt: "the envelope's JWT: every field of the card is covered",
};

async function keysIn(client: Fleetcard, source: string): Promise<JSONWebKeySet> {
  const found = await loadJson(client, source);
  const keys = isObject(found) && (found.keys ?? ('kty' in found && [found]));
  if (Array.isArray(keys) && keys.length > 0 && keys.every(isObject)) return { keys };
  throw new Failure('invalid_key', `${nameOf(source)} holds no keys. It must be a JWK set, {"keys": […]}, or one JWK.`);
}

/** What to try next, from the key set that the signature names. That address is never followed. */
function hintFor(client: Fleetcard, jku: string | undefined, tried?: string): string {
  if (jku === undefined) return tried ? '' : ' Name the signer with --tenant ID, or its keys with --jwks FILE|URL.';
  const named = tenantOfKeySet(jku);
  if (named && named === tried && jku === keySetUrl(client, named)) return '';
  if (named && jku === keySetUrl(client, named))
    return ` The signature names the tenant ${named}. If you expect that one, pass --tenant ${named}.`;
  return ` The signature names keys at ${jku}, which is not a tenant's key set under FLEETCARD_URL and was not followed. Name keys that you trust with --jwks FILE|URL.`;
}

async function withServersKeys(client: Fleetcard, document: unknown, expected: Expected): Promise<Verdict> {
  const jku = headersOf(document)
    .map((header) => header.jku)
    .find((address) => typeof address === 'string');
  const named = tenantOfKeySet(jku);
  const tenantId = expected.tenantId ?? (named && jku === keySetUrl(client, named) ? named : undefined);
  if (tenantId === undefined) {
    const reason = headersOf(document).length
      ? `There are no keys to check it with.${hintFor(client, jku)}`
      : 'The card has no signature that covers all of it.';
    throw new VerificationError(reason);
  }
  try {
    const keys = await client.call('GET /t/{tenantId}/.well-known/jwks.json', {
      tenantId,
      headers: { 'cache-control': 'no-cache' },
    });
    const signed = await checkAsTenants(document, keys, { ...expected, tenantId });
    return { ...signed, keySet: keySetUrl(client, tenantId), tenantExpected: expected.tenantId !== undefined };
  } catch (error) {
    if (!(error instanceof FleetcardError && ['verification_failed', 'not_found'].includes(error.code))) throw error;
    throw new VerificationError(
      `Not verified with the keys of ${tenantId} at ${client.url}. ${error.message}${hintFor(client, jku, tenantId)}`,
    );
  }
}

function verdictLines(verdict: Verdict, keysWereNamed: boolean): string[] {
  const { kind, name, tenantId, tenantExpected, agent, revision, agentCount, keyId, keySet, form, uncovered } = verdict;
  const caveat = keysWereNamed
    ? "as the signer claims; nothing shows that these keys are that tenant's"
    : 'this is who signed; pass --tenant to require a signer';
  return [
    `Verified${uncovered ? ' in part' : ''}: ${JSON.stringify(name)}`,
    ...details({
      Tenant: tenantId && (tenantExpected ? tenantId : `${tenantId} (${caveat})`),
      Agent: agent,
      Revision: revision,
      Fleet: kind === 'fleet' ? counted(agentCount ?? 0, 'agent') : undefined,
      Key: keyId,
      'Key set': keySet,
      Payload: FORMS[form],
      'Not covered': uncovered,
    }),
  ];
}

export async function verify(source: string, { jwks, a2aVersion, ...asking }: VerifyOptions): Promise<void> {
  if (source === '-' && jwks === '-') throw usageError('Only one of the card and the keys can come from stdin.');
  const client = await connect(asking);
  const inUrl = expectedAt(client, source);
  if (asking.tenant && inUrl.tenantId && asking.tenant !== inUrl.tenantId)
    throw new VerificationError(`The address is of the tenant ${inUrl.tenantId}, but ${asking.tenant} was asked for.`);
  const tenantId = asking.tenant ?? inUrl.tenantId;
  const asked = tenantId ?? client.tenantId;
  const needsHeader = asked && !inUrl.tenantId && client.isOwnUrl(source);
  const document = await loadJson(client, source, {
    'a2a-version': a2aVersion,
    ...(needsHeader && { 'x-tenant-id': asked }),
  });

  const verdict: Verdict =
    jwks === undefined
      ? await withServersKeys(client, document, { ...inUrl, tenantId: asked })
      : {
          ...(await checkAsAnyones(document, await keysIn(client, jwks), { ...inUrl, tenantId })),
          keySet: nameOf(jwks),
          tenantExpected: tenantId !== undefined,
        };
  await show({ verified: true, ...verdict }, () => verdictLines(verdict, jwks !== undefined));
}
