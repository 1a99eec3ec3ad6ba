import type { JWK } from 'jose';
import { checkPublisherSignature, type PublisherSignature } from '#a2a-card';
import type { Change } from '../platform/changes/change.js';
import { fieldProblem } from '../platform/errors/problem.js';
import type { Draft } from '../sources/card-fetcher.js';

/** Checks the original card against the tenant's pinned keys, and refuses it if the tenant insists on a signature. */
export async function judgePublisherSignature({ tx, tenant }: Change, { text }: Draft): Promise<PublisherSignature> {
  const original: unknown = JSON.parse(text);
  // Most cards carry no signature, which shows without reading any key.
  let verdict = await checkPublisherSignature(original, []);
  if (verdict.status !== 'unsigned') {
    const pinned = await tx.publisherKey.findMany({ where: { tenantId: tenant.id }, orderBy: { id: 'asc' } });
    verdict = await checkPublisherSignature(
      original,
      pinned.flatMap(({ id, keys }) => (JSON.parse(keys) as JWK[]).map((jwk) => ({ id, jwk }))),
    );
  }
  if (verdict.status === 'verified' || !tenant.requireSignedCards) return verdict;

  const cause = verdict.status === 'invalid' ? verdict.reason : 'The card is not signed.';
  const message = `${cause} This tenant requires a signature by one of the keys at /v1/admin/publisher-keys.`;
  throw fieldProblem('invalid_card', [{ path: 'signatures', message }]);
}
