import * as jose from 'jose';
import * as oauth from 'oauth4webapi';
import { accessTokenHash, PROOF_ALGORITHMS, ProofVerifier } from '#dpop';
import { expected, newKey, NOW_SECONDS, proofWith, TARGET, TOKEN } from './proofs.js';

const verifier = new ProofVerifier();

describe("RFC 9449's examples", () => {
  const header =
    'eyJ0eXAiOiJkcG9wK2p3dCIsImFsZyI6IkVTMjU2IiwiandrIjp7Imt0eSI6IkVDIiwieCI6Imw4dEZyaHgtMzR0VjNoUklDUkRZOXpDa0RscEJoRjQyVVFVZldWQVdCRnMiLCJ5IjoiOVZFNGpmX09rX282NHpiVFRsY3VOSmFqSG10NnY5VERWclUwQ2R2R1JEQSIsImNydiI6IlAtMjU2In19';
  const jkt = '0ZcOCORZNYy-DWpqq30jZyJGHTN0d2HglBV3uiguA4I';

  test('the token request', () => {
    const proof = `${header}.eyJqdGkiOiItQndDM0VTYzZhY2MybFRjIiwiaHRtIjoiUE9TVCIsImh0dSI6Imh0dHBzOi8vc2VydmVyLmV4YW1wbGUuY29tL3Rva2VuIiwiaWF0IjoxNTYyMjYyNjE2fQ.2-GxA6T8lP4vfrg8v-FdWP0A0zdrj8igiMLvqRMUvwnQg4PtFLbdLXiOSsX0x7NVY-FNyJK70nfbV37xRZT3Lg`;
    const request = { method: 'POST', url: 'https://server.example.com/token', now: 1562262616_000 };
    expect(verifier.verify(proof, request)).toMatchObject({ jkt, issuedAt: 1562262616 });
  });

  test('the protected resource request', () => {
    const proof = `${header}.eyJqdGkiOiJlMWozVl9iS2ljOC1MQUVCIiwiaHRtIjoiR0VUIiwiaHR1IjoiaHR0cHM6Ly9yZXNvdXJjZS5leGFtcGxlLm9yZy9wcm90ZWN0ZWRyZXNvdXJjZSIsImlhdCI6MTU2MjI2MjYxOCwiYXRoIjoiZlVIeU8ycjJaM0RaNTNFc05yV0JiMHhXWG9hTnk1OUlpS0NBcWtzbVFFbyJ9.2oW9RP35yRqzhrtNP86L-Ey71EOptxRimPPToA1plemAgR6pxHF8y6-yqyVnmcw6Fy1dqd-jfxSYoMxhAJpLjA`;
    const token = { hash: accessTokenHash('Kz~8mXK1EalYznwH-LC-1fBAo.4Ljp~zsPE_NeO.gxU'), jkt };
    const request = {
      method: 'GET',
      url: 'https://resource.example.org/protectedresource',
      now: 1562262618_000,
      token,
    };
    expect(verifier.verify(proof, request)).toMatchObject({ jkt, issuedAt: 1562262618 });
  });
});

describe.each(PROOF_ALGORITHMS)('%s', (alg) => {
  let keys, jwk, jkt;
  const verifyNow = (proof) =>
    verifier.verify(proof, { ...expected, now: Date.now(), token: { ...expected.token, jkt } });

  beforeAll(async () => {
    keys = await jose.generateKeyPair(alg, { extractable: true });
    jwk = await jose.exportJWK(keys.publicKey);
    jkt = await jose.calculateJwkThumbprint(jwk);
  });

  test('a proof by jose passes, and fails once changed although its key is cached', async () => {
    const signProof = (jti) =>
      new jose.SignJWT({ jti, htm: 'GET', htu: TARGET, ath: accessTokenHash(TOKEN) })
        .setProtectedHeader({ typ: 'dpop+jwt', alg, jwk })
        .setIssuedAt()
        .sign(keys.privateKey);
    const [first, second] = [await signProof('first'), await signProof('second')];
    expect([verifyNow(first).jkt, verifyNow(second).jkt]).toEqual([jkt, jkt]);

    const spliced = [...first.split('.', 2), second.split('.')[2]].join('.');
    expect(() => verifyNow(spliced)).toThrow(expect.objectContaining({ reason: 'signature' }));
  });

  test('a proof by oauth4webapi passes', async () => {
    let proof;
    await oauth.protectedResourceRequest(TOKEN, 'GET', new URL(`${TARGET}?limit=1`), undefined, undefined, {
      DPoP: oauth.DPoP({}, keys, { [oauth.modifyAssertion]: (header) => (header.alg = alg) }),
      [oauth.customFetch]: async (_url, { headers }) => {
        proof = headers.dpop;
        return new Response();
      },
    });
    expect(verifyNow(proof).jkt).toBe(jkt);
  });
});

test.each([
  ['https://fleet.example/a?x=1#y', 'https://fleet.example/a'],
  ['https://fleet.example/a', 'https://fleet.example/a?x=1'],
  ['HTTPS://Fleet.Example/a', 'https://fleet.example/a'],
  ['https://fleet.example:443/a', 'https://fleet.example/a'],
  ['http://fleet.example:/a', 'http://fleet.example:80/a'],
  ['https://fleet.example', 'https://fleet.example/'],
  ['https://fleet.example/b/../a/./c', 'https://fleet.example/a/c'],
  ['https://fleet.example/%7e%41', 'https://fleet.example/~A'],
  ['https://fleet.example/a%2fb', 'https://fleet.example/a%2Fb'],
  ['http://[::1]:80/a', 'http://[::1]/a'],
])('htu %s matches %s', (htu, url) => {
  expect(verifier.verify(proofWith({ claims: { htu } }), { ...expected, url }).jkt).toBe(expected.token.jkt);
});

test.each([
  ['iat a minute old', { claims: { iat: NOW_SECONDS - 60 } }],
  ['iat a minute ahead', { claims: { iat: NOW_SECONDS + 60 } }],
  ['exp and nbf that hold', { claims: { exp: NOW_SECONDS + 5, nbf: NOW_SECONDS } }],
  ['the longest jti', { claims: { jti: 'j'.repeat(256) } }],
  ['typ as a full media type', { header: { typ: 'application/DPoP+JWT' } }],
  ['members it does not know', { header: { kid: 'k' }, jwk: { use: 'sig' }, claims: { nonce: 'n' } }],
])('a proof may have %s', (_name, changes) => {
  expect(verifier.verify(proofWith(changes), expected).jkt).toBe(expected.token.jkt);
});

test('the replay id has a fixed size and depends on the key and the jti alone', () => {
  const idOf = (changes) => verifier.verify(proofWith(changes), { ...expected, token: undefined }).replayId;
  const id = idOf({});
  expect(idOf({ header: { kid: 'k' }, claims: { iat: NOW_SECONDS + 1 } })).toBe(id);
  for (const other of [idOf({ key: newKey() }), idOf({ claims: { jti: 'j'.repeat(200) } })]) {
    expect(other).not.toBe(id);
    expect(other).toMatch(/^[\w-]{22}$/);
  }
});
