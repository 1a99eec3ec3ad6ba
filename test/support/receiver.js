import { Webhook } from 'standardwebhooks';
import { startSite } from './site.js';

export const answering = (status, headers) => (_, response) => response.writeHead(status, headers).end();
export const hanging = () => {};

/** A loopback site that a new webhook of the tenant points at. Set `answer` to change how it responds. */
export async function startReceiver(tenant, { events, answer = answering(204) } = {}) {
  const site = await startSite({ '/hook': (request, response) => receiver.answer(request, response) });
  const { body } = await tenant.admin('POST', '/webhooks', { url: `${site.url}/hook`, events }).expect(201);
  const path = `/webhooks/${body.id}`;
  const receiver = {
    ...body,
    site,
    path,
    answer,
    /** All that arrived, each with its `webhook-id` as `id`. Throws unless every signature verifies. */
    messages: () =>
      site.requests.map((request) => ({
        id: request.headers['webhook-id'],
        ...new Webhook(body.secret).verify(request.body, request.headers),
      })),
    log: async (query = '') => (await tenant.admin('GET', `${path}/deliveries${query}`).expect(200)).body.deliveries,
  };
  return receiver;
}
