import { exportJWK, generateKeyPair } from 'jose';
import { startReceiver } from '../support/receiver.js';
import { answer, endpointAt, importedAgent } from '../support/sources.js';
import { bearer, createTenant, sampleCard } from '../support/tenants.js';

const skill = (id, name) => ({ id, name, description: `${name}.`, tags: ['sample'] });

const card = (name, description, extra) => sampleCard(name, { description, ...extra });

const CHECKER = card('Invoice Checker', 'Matches invoices to purchase orders and flags duplicates.', {
  ...endpointAt('https://example.com/a2a'),
  provider: { organization: 'Example Logistics', url: 'https://example.com' },
  capabilities: {
    streaming: true,
    extensions: ['internal', 'external'].map((kind) => ({ uri: `urn:ex:agent:identity:${kind}` })),
  },
  securitySchemes: { bearer: { httpAuthSecurityScheme: { scheme: 'Bearer' } } },
  skills: [skill('match-po', 'Match orders'), skill('flag-duplicates', 'Flag duplicates')],
});

/** A tenant with something on every screen. `title` decorates each name. The server needs `EGRESS_TO_SITES`. */
export async function furnishedTenant(server, title = (name) => name) {
  const tenant = await createTenant(server, title('Example Logistics'));
  const titled = (one) => ({ ...one, name: title(one.name), description: title(one.description) });
  const receiver = await startReceiver(tenant);

  const first = { ...CHECKER, version: '1.0.0', skills: [CHECKER.skills[0], skill('export', title('Export to CSV'))] };
  await tenant.put('invoice-checker', titled(first)).expect(201);
  await tenant
    .put('invoice-checker', titled(CHECKER), { a2aVisibility: 'external', publicCard: 'redacted' })
    .expect(200);
  await tenant.put('payroll', titled(card('Payroll Assistant', 'Answers questions about pay.'))).expect(201);
  const tracker = titled(card('Parcel Tracker', 'Says where a parcel is.'));
  await importedAgent(tenant, 'parcel-tracker', tracker, { a2aVisibility: 'external', publicCard: 'full' });
  const broken = await importedAgent(tenant, 'route-planner', titled(sampleCard('Route Planner')), {
    a2aVisibility: 'tenant',
  });
  broken.serve(answer(404));
  await broken.refresh();

  const credential = (name, scope) => ({ name: title(name), scopes: [scope] });
  const { body: publisher } = await tenant.admin('POST', '/api-keys', credential('Release pipeline', 'agents:write'));
  await tenant.admin('POST', '/clients', credential('Dispatch service', 'agents:invoke')).expect(201);
  const jwk = await exportJWK((await generateKeyPair('ES256')).publicKey);
  await tenant.admin('POST', '/publisher-keys', { name: title('Build server'), jwk }).expect(201);
  for (const body of [{ immediate: true }, {}]) await tenant.admin('POST', '/keys/rotate', body).expect(200);

  await tenant.admin('PATCH', '/tenant', { requireApproval: true }).expect(200);
  const proposed = titled(
    card('Payroll Assistant', 'Answers questions about pay and leave.', endpointAt('https://hr.example/a2a')),
  );
  const { body: held } = await server
    .call('PUT', '/v1/admin/agents/payroll', bearer(publisher.key), { card: proposed, a2aVisibility: 'tenant' })
    .expect(202);
  return { ...tenant, receiver, approvalId: held.approval.id };
}
