import { constants, generateKeyPairSync } from 'node:crypto';
import fc from 'fast-check';
import { ProofError, ProofVerifier } from '#dpop';
import { clientKey, encode, expected, newKey, NOW_SECONDS, proofWith, signParts, TARGET } from './proofs.js';

const SAFE_IN_CHALLENGE = /^[ !#-[\]-~]+$/;
const verifier = new ProofVerifier();
const good = proofWith();
const [header, payload, signature] = good.split('.');
const unbound = { token: undefined };

const rsaPair = generateKeyPairSync('rsa', { modulusLength: 2048 });
const rsaKey = { privateKey: rsaPair.privateKey, jwk: rsaPair.publicKey.export({ format: 'jwk' }) };
const rsaProof = (jwk, alg = 'RS256', signing = {}) => proofWith({ key: rsaKey, header: { alg }, jwk, signing });
const bytes = (first, length) => Buffer.from([first, ...Array(length - 1).fill(0xff)]).toString('base64url');
const withSpareBitSet = (text) => text.slice(0, -1) + String.fromCharCode(text.charCodeAt(text.length - 1) + 1);

function refusal(proof, changes = {}) {
  try {
    verifier.verify(proof, { ...expected, ...changes });
  } catch (error) {
    expect(error).toBeInstanceOf(ProofError);
    expect(error.message).toMatch(SAFE_IN_CHALLENGE);
    return error;
  }
}

// The refusals must hold with the key in the cache too.
beforeAll(() => verifier.verify(good, expected));

describe.each(
  Object.entries({
    multiple: { 'two headers': [`${good}, ${good}`] },
    malformed: {
      nothing: [''],
      'two parts': [`${header}.${payload}`],
      'four parts': [`${good}.`],
      'too long': [proofWith({ claims: { filler: 'x'.repeat(8192) } })],
      padding: [`${good}==`],
      'spare bits': [withSpareBitSet(good)],
      'a space': [signParts(header, ` ${payload}`)],
      'a header that is not JSON': [signParts(encode('{'), payload)],
      'a payload that is null': [signParts(header, encode(null))],
      'a payload that is an array': [signParts(header, encode([]))],
      'a payload that is not UTF-8': [signParts(header, Buffer.from('{"jti":"\xff"}', 'latin1').toString('base64url'))],
    },
    header: {
      'no typ': [proofWith({ header: { typ: undefined } })],
      'another typ': [proofWith({ header: { typ: 'JWT' } })],
      'typ in an array': [proofWith({ header: { typ: ['dpop+jwt'] } })],
      crit: [proofWith({ header: { crit: ['b64'], b64: true } })],
    },
    algorithm: Object.fromEntries(
      ['none', 'HS256', 'ES384', 'es256', 'constructor', undefined].map((alg) => [
        alg,
        [proofWith({ header: { alg } })],
      ]),
    ),
    key: {
      'no jwk': [proofWith({ header: { jwk: undefined } })],
      'an EC key for RS256': [proofWith({ header: { alg: 'RS256' } })],
      'an EC key for EdDSA': [proofWith({ header: { alg: 'EdDSA' } })],
      'another curve': [proofWith({ jwk: { crv: 'secp256k1' } })],
      Ed448: [proofWith({ header: { alg: 'EdDSA' }, jwk: { kty: 'OKP', crv: 'Ed448' } })],
      'a private EC key': [proofWith({ jwk: clientKey.privateKey.export({ format: 'jwk' }) })],
      'an RSA prime': [rsaProof({ p: 'AQAB' })],
      'a short coordinate': [proofWith({ jwk: { x: bytes(1, 31) } })],
      'a second spelling of a coordinate': [proofWith({ jwk: { x: withSpareBitSet(clientKey.jwk.x) } })],
      'a point off the curve': [proofWith({ jwk: { y: clientKey.jwk.x } }), unbound],
      '2047 bits': [rsaProof({ n: bytes(0x7f, 256) })],
      '8193 bits': [rsaProof({ n: bytes(1, 1025) })],
      'a modulus padded with a zero': [rsaProof({ n: bytes(0, 257) })],
      'no exponent': [rsaProof({ e: '' })],
      'exponent 1': [rsaProof({ e: 'AQ' })],
      'an even exponent': [rsaProof({ e: 'AQAA' })],
      'a huge exponent': [rsaProof({ e: bytes(1, 5) })],
    },
    claims: {
      ...Object.fromEntries(
        ['jti', 'htm', 'htu', 'iat'].map((name) => [`no ${name}`, [proofWith({ claims: { [name]: undefined } })]]),
      ),
      'an empty jti': [proofWith({ claims: { jti: '' } })],
      'a long jti': [proofWith({ claims: { jti: 'j'.repeat(257) } })],
      'iat as text': [proofWith({ claims: { iat: String(NOW_SECONDS) } })],
      'exp as text': [proofWith({ claims: { exp: 'soon' } })],
    },
    method: { another: [good, { method: 'POST' }], 'lower case': [proofWith({ claims: { htm: 'get' } })] },
    url: Object.fromEntries(
      [
        '',
        '/v1/a2a/agents',
        `${TARGET}/`,
        ` ${TARGET}`,
        'http://fleet.example/v1/a2a/agents',
        'https://other.example/v1/a2a/agents',
        'https://fleet.example:8443/v1/a2a/agents',
        'https://fleet.example/V1/a2a/agents',
        'https://fleet.example/v1%2Fa2a/agents',
        'https://fleet.example/v1\\a2a/agents',
        'https://fleet.example/v1/a2a/age\tnts',
        'https://@fleet.example/v1/a2a/agents',
        'https:fleet.example/v1/a2a/agents',
      ].map((htu) => [JSON.stringify(htu), [proofWith({ claims: { htu } })]]),
    ),
    clock: {
      'too old': [good, { now: expected.now + 60_001 }],
      'too new': [good, { now: expected.now - 60_001 }],
      'beyond the calendar': [proofWith({ claims: { iat: 1e300 } })],
      expired: [proofWith({ claims: { exp: NOW_SECONDS - 61 } })],
      'not valid yet': [proofWith({ claims: { nbf: NOW_SECONDS + 61 } })],
    },
    token_hash: {
      'no ath': [proofWith({ claims: { ath: undefined } })],
      'another token': [good, { token: { ...expected.token, hash: 'other' } }],
    },
    key_binding: {
      'another key': [proofWith({ key: newKey() })],
      'a cached key with the token of another': [good, { token: { ...expected.token, jkt: 'other' } }],
    },
    signature: {
      none: [`${header}.${payload}.`],
      zeros: [`${header}.${payload}.${Buffer.alloc(64).toString('base64url')}`],
      DER: [proofWith({ signing: { dsaEncoding: 'der' } })],
      'by another key': [proofWith({ key: newKey(), jwk: clientKey.jwk })],
      'PKCS #1 for PS256': [rsaProof({}, 'PS256'), unbound],
      'PSS without salt': [rsaProof({}, 'PS256', { padding: constants.RSA_PKCS1_PSS_PADDING, saltLength: 0 }), unbound],
    },
  }),
)('%s', (reason, cases) => {
  test.each(Object.entries(cases))('%s', (_name, [proof, changes]) => {
    expect(refusal(proof, changes)?.reason).toBe(reason);
  });
});

test('a clock error shows both times', () => {
  expect(refusal(good, { now: expected.now + 300_000 }).message).toMatch(/2027-01-15T08:00:00.*2027-01-15T08:05:00/);
});

test('an htu error shows the expected URL, made safe and without its query', () => {
  const { message } = refusal(good, { url: 'https://fleet.example/"é\r\n?secret=1' });
  expect(message).toBe('The htu claim of the DPoP proof must be https://fleet.example/????');
});

test('only keys that hold a token are cached, so a flood evicts nothing', () => {
  for (let count = 0; count < 50; count++) {
    const stranger = proofWith({ key: newKey() });
    verifier.verify(stranger, { ...expected, ...unbound });
    refusal(stranger);
    refusal(proofWith({ key: newKey(), jwk: clientKey.jwk, header: { count } }));
  }
  expect([...verifier.keysByHeader.keys()]).toEqual([header]);
});

describe('whatever is sent, only a ProofError with a safe message is thrown', () => {
  const seeded = { seed: 9449, numRuns: 1500 };
  const anyText = fc.string({ unit: 'binary' });
  const oneOf = (...names) =>
    fc.dictionary(fc.constantFrom(...names), fc.oneof(fc.jsonValue(), anyText), { maxKeys: 1 });

  test('any values in a signed proof', () => {
    const changes = fc.record({
      key: fc.constantFrom(clientKey, rsaKey),
      header: fc.oneof(oneOf('typ', 'alg', 'jwk'), fc.record({ alg: fc.constantFrom('ES256', 'RS256', 'PS256') })),
      jwk: oneOf('kty', 'crv', 'x', 'y', 'n', 'e'),
      claims: oneOf('jti', 'htm', 'htu', 'iat', 'ath', 'exp', 'nbf'),
    });
    const url = fc.oneof(fc.constant(TARGET), anyText);
    fc.assert(
      fc.property(changes, url, (change, url) => void refusal(proofWith(change), { ...unbound, url })),
      seeded,
    );
  });

  test('any change to the text of a proof, which never passes', () => {
    const last = header.length + payload.length + signature.length + 1;
    fc.assert(
      fc.property(fc.nat(last), fc.oneof(anyText, fc.string({ maxLength: 1 })), (index, text) => {
        fc.pre(text !== good[index]);
        expect(refusal(good.slice(0, index) + text + good.slice(index + 1))).toBeDefined();
      }),
      seeded,
    );
  });
});
