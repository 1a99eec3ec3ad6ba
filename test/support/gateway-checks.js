// Asks Fleetcard for a decision as each kind of gateway does, with the request's target exactly as given.
import { rawRequest } from './raw-http.js';

export const PUBLIC_ORIGIN = 'https://agents.example';

export const CHECKS = {
  'forward-auth': (server, agent, method, target, headers) =>
    rawRequest(server, `GET /v1/gateway/${agent}/forward-auth`, {
      'x-forwarded-method': method,
      'x-forwarded-uri': target,
      ...headers,
    }),
  'ext-authz': (server, agent, method, target, headers) =>
    rawRequest(server, `${method} /v1/gateway/${agent}/ext-authz${target}`, headers),
};

/** A token and a fresh proof for a request to an agent's host. */
export const proofFor = (client, method, path, origin = PUBLIC_ORIGIN) =>
  client.headers(path, { method, claims: { htu: origin + path } });

export const verdictOf = ({ status, body }) => [status, body?.code].join(' ').trim();

/** A refusal without what differs between any two requests. */
export function comparable({ status, headers, body }) {
  const { date, ...stable } = headers;
  return JSON.stringify([status, stable, body]).replaceAll(headers['x-request-id'], '');
}
