// The Compose file and the Helm chart are valid, and the server starts with the settings that they produce.
import { execFileSync } from 'node:child_process';
import { parseAllDocuments } from 'yaml';
import { newMasterKey, newStore, OPERATOR_KEY, startServer } from '../support/product.js';
import { createTenant, sampleCard } from '../support/tenants.js';

const run = (command, args, env) =>
  execFileSync(command, args, { encoding: 'utf8', stdio: 'pipe', env: { ...process.env, ...env } });

const CHART = 'deploy/helm/fleetcard';
const REQUIRED = {
  'image.repository': 'example/fleetcard',
  publicUrl: 'https://cards.example',
  trustedProxies: '{10.0.0.0/8}',
  'secret.name': 'secrets',
};
const flags = (values) =>
  Object.entries(values).flatMap(([name, value]) => (value === undefined ? [] : ['--set', `${name}=${value}`]));
const render = (values) =>
  parseAllDocuments(run('helm', ['template', 'test', CHART, ...flags({ ...REQUIRED, ...values })])).map((document) =>
    document.toJS(),
  );
const containersOf = (objects) =>
  objects.filter(({ kind }) => kind === 'Deployment').map(({ spec }) => spec.template.spec.containers[0]);
const plainEnvOf = ({ env }) =>
  Object.fromEntries(env.filter(({ value }) => value).map(({ name, value }) => [name, value]));

describe('the Helm chart', () => {
  test('lints', () =>
    expect(run('helm', ['lint', '--strict', CHART, ...flags(REQUIRED)])).toContain('0 chart(s) failed'));

  test.each(Object.keys(REQUIRED))('asks for %s', (name) =>
    expect(() => render({ [name]: undefined })).toThrow(`Set ${name}`),
  );

  test('takes secrets by reference only', () => {
    const objects = render({ 'ingress.enabled': true });
    expect(objects.map(({ kind }) => kind).sort()).toEqual(['Deployment', 'Ingress', 'PodDisruptionBudget', 'Service']);
    const referenced = containersOf(objects)[0].env.filter(
      ({ valueFrom }) => valueFrom?.secretKeyRef.name === 'secrets',
    );
    expect(referenced.map(({ name }) => name)).toEqual([
      'DATABASE_URL',
      'FLEETCARD_MASTER_KEY',
      'FLEETCARD_MASTER_KEY_FALLBACKS',
      'FLEETCARD_OPERATOR_KEY',
      'REDIS_URL',
    ]);
  });

  test('can split the roles', () => {
    const roles = (values) => containersOf(render(values)).map((container) => plainEnvOf(container).FLEETCARD_ROLE);
    expect([roles({}), roles({ workerCount: 1 })]).toEqual([['all'], ['api', 'worker']]);
  });

  test('gives settings and probes that the server honours', async () => {
    const keyless = {
      enabled: true,
      rpmLimit: 1,
      globalRpmLimit: 2_000_000,
      suffixes: '{/.well-known/agent-card.json,/card.json}',
    };
    const values = Object.fromEntries(
      Object.entries(keyless).map(([name, value]) => [`keylessDiscovery.${name}`, value]),
    );
    const [container] = containersOf(render({ ...values, 'routes.enabled': true }));
    expect(plainEnvOf(container)).toMatchObject({
      FLEETCARD_KEYLESS_SUFFIXES: '/.well-known/agent-card.json,/card.json',
      FLEETCARD_ROUTES_ENABLED: 'true',
    });

    const server = await startServer(plainEnvOf(container));
    for (const probe of ['startupProbe', 'livenessProbe', 'readinessProbe'])
      await server.get(container[probe].httpGet.path).expect(200);
    const tenant = await createTenant(server);
    await tenant.put('open', sampleCard('Open'), { a2aVisibility: 'external', publicCard: 'redacted' }).expect(201);
    await server.get(tenant.cardPath('open')).expect(200);
    await server.get(tenant.cardPath('open')).expect(429);
  });
});

describe('the Compose file', () => {
  const secrets = {
    FLEETCARD_OPERATOR_KEY: OPERATOR_KEY,
    FLEETCARD_MASTER_KEY: newMasterKey(),
    POSTGRES_PASSWORD: 'abc123',
  };
  const config = (env) =>
    JSON.parse(run('docker-compose', ['--env-file', '/dev/null', 'config', '--format', 'json'], env));

  test.each(Object.keys(secrets))('has no default for %s', (name) =>
    expect(() => config({ ...secrets, [name]: '' })).toThrow(name),
  );

  test('gives two replicas the same settings, which the server accepts', async () => {
    const { services } = config(secrets);
    expect(Object.keys(services)).toEqual(['nginx', 'postgres', 'redis', 'replica-1', 'replica-2']);
    expect(services['replica-2'].environment).toEqual(services['replica-1'].environment);

    const server = await startServer({ ...services['replica-1'].environment, ...(await newStore()) });
    expect((await server.get('/.well-known/oauth-authorization-server')).body.issuer).toBe('http://127.0.0.1:3000');
  });
});
