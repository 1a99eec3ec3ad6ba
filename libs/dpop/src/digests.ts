import { hash } from 'node:crypto';

/** 132 bits of the digest. */
const REPLAY_ID_LENGTH = 22;

const sha256 = (text: string) => hash('sha256', text, 'base64url');

/** The `ath` claim for a token (RFC 9449 section 4.2). */
export const accessTokenHash = (token: string): string => sha256(token);

/** RFC 7638. The JWK must hold only its required members, in alphabetical order. */
export const thumbprint = (jwk: object): string => sha256(JSON.stringify(jwk));

/** Includes the key, so that one client cannot use up another's `jti`. A thumbprint's fixed length keeps them apart. */
export const replayId = (jkt: string, jti: string): string => sha256(jkt + jti).slice(0, REPLAY_ID_LENGTH);
