import { generateKeyPairSync, sign } from 'node:crypto';
import { accessTokenHash } from '#dpop';
import { calculateJwkThumbprint } from 'jose';

export const NOW_SECONDS = 1_800_000_000;
export const TOKEN = 'an-access-token';
export const TARGET = 'https://fleet.example/v1/a2a/agents';

export const encode = (value) =>
  Buffer.from(typeof value === 'string' ? value : JSON.stringify(value)).toString('base64url');

export function newKey() {
  const { privateKey, publicKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  return { privateKey, jwk: publicKey.export({ format: 'jwk' }) };
}

export const clientKey = newKey();

export const expected = {
  method: 'GET',
  url: TARGET,
  now: NOW_SECONDS * 1000,
  token: { hash: accessTokenHash(TOKEN), jkt: await calculateJwkThumbprint(clientKey.jwk) },
};

export function signParts(header, payload, key = { key: clientKey.privateKey, dsaEncoding: 'ieee-p1363' }) {
  const input = `${header}.${payload}`;
  return `${input}.${sign('sha256', Buffer.from(input), key).toString('base64url')}`;
}

/** A correctly signed proof for `expected`, but for the changes given. */
export function proofWith({ header = {}, jwk = {}, claims = {}, key = clientKey, signing = {} } = {}) {
  return signParts(
    encode({ typ: 'dpop+jwt', alg: 'ES256', jwk: { ...key.jwk, ...jwk }, ...header }),
    encode({ jti: 'one', htm: 'GET', htu: TARGET, iat: NOW_SECONDS, ath: expected.token.hash, ...claims }),
    { key: key.privateKey, dsaEncoding: 'ieee-p1363', ...signing },
  );
}
