// Proofs by the ten thousand, made before a round so that signing them does not compete with the server.
import { hash, KeyObject, randomUUID, sign } from 'node:crypto';
import { exportJWK } from 'jose';

const encode = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');

export const PROOFS_A_ROUND = 12_000;

/** From a client of the test harness, a function that gives the headers of one more call. */
export async function prover({ keys, token }) {
  const key = KeyObject.from(keys.privateKey);
  const header = encode({ typ: 'dpop+jwt', alg: 'ES256', jwk: await exportJWK(keys.publicKey) });
  const ath = hash('sha256', token, 'base64url');

  return (htm, htu, withToken = true) => {
    const signed = `${header}.${encode({ htm, htu, jti: randomUUID(), iat: Math.floor(Date.now() / 1000), ...(withToken && { ath }) })}`;
    const dpop = `${signed}.${sign('sha256', Buffer.from(signed), { key, dsaEncoding: 'ieee-p1363' }).toString('base64url')}`;
    return withToken ? { authorization: `DPoP ${token}`, dpop } : { dpop };
  };
}
