import express from 'express';
import { auth, requiredScopes } from 'express-oauth2-jwt-bearer';

/** It accepts Fleetcard's own tokens. It has no replay check, and is given the answer ready-made. */
export function listener({ path, body, issuer, jwksUri }) {
  const guard = auth({
    issuer,
    audience: issuer,
    jwksUri,
    tokenSigningAlg: 'ES256',
    dpop: { enabled: true, required: true },
  });
  return express().get(path, guard, requiredScopes('agents:list'), (_request, response) =>
    response.type('json').send(body),
  );
}
