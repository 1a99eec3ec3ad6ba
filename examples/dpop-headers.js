// Prints the two headers of one DPoP call:  node examples/dpop-headers.js URL | curl -H @- URL
// Reads FLEETCARD_URL, CLIENT_ID and CLIENT_SECRET.
import { createHash, randomUUID } from 'node:crypto';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';

const { FLEETCARD_URL, CLIENT_ID, CLIENT_SECRET } = process.env;
const [target] = process.argv.slice(2);
const { publicKey, privateKey } = await generateKeyPair('ES256');

const proof = async (claims) =>
  new SignJWT({ jti: randomUUID(), ...claims })
    .setProtectedHeader({ typ: 'dpop+jwt', alg: 'ES256', jwk: await exportJWK(publicKey) })
    .setIssuedAt()
    .sign(privateKey);

const tokenUrl = `${FLEETCARD_URL}/v1/oauth/token`;
const answer = await fetch(tokenUrl, {
  method: 'POST',
  headers: { dpop: await proof({ htm: 'POST', htu: tokenUrl }) },
  body: new URLSearchParams({ grant_type: 'client_credentials', client_id: CLIENT_ID, client_secret: CLIENT_SECRET }),
});
const { access_token: token, error_description: refusal } = await answer.json();
if (!answer.ok) throw new Error(refusal);

const ath = createHash('sha256').update(token).digest('base64url');
console.log(`Authorization: DPoP ${token}`);
console.log(`DPoP: ${await proof({ htm: 'GET', htu: target.split('?')[0], ath })}`);
