// Verifies the card on standard input with the official A2A SDK:  curl CARD_URL | node examples/verify-card.js KEY_SET_URL
// You name the key set, because one that the card names proves nothing.
import { json } from 'node:stream/consumers';
import { verifyAgentCardSignature } from '@a2a-js/sdk';
import { createRemoteJWKSet } from 'jose';

const keys = createRemoteJWKSet(new URL(process.argv[2]));
const card = await json(process.stdin);

// The SDK logs each signature that it passes over.
console.debug = () => {};
await verifyAgentCardSignature((kid) => keys({ alg: 'EdDSA', kid }))(card);
console.log(`Verified: ${JSON.stringify(card.name)}`);
