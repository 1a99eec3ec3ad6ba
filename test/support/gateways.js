// Runs the shipped gateway configurations, with nothing changed but their marked values.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { nginx } from './nginx.js';
import { freePort, launch, scratchDir, within } from './processes.js';
import { ROOT } from './product.js';

const shipped = (file, values) =>
  readFileSync(join(ROOT, 'deploy/gateway', file), 'utf8').replace(
    /__([A-Z]+_[A-Z]+)__/g,
    (_, name) => values[name] ?? assert.fail(`${file} has the unknown value ${name}`),
  );

export const GATEWAYS = {
  // The riskier choice for the http block around the file.
  nginx: (values) => nginx(`underscores_in_headers on;\n${shipped('nginx.conf', values)}`),
  traefik(values) {
    const cwd = scratchDir();
    for (const file of ['traefik-static.yml', 'traefik.yml']) writeFileSync(join(cwd, file), shipped(file, values));
    return launch('traefik', ['--configFile=traefik-static.yml'], { cwd });
  },
};

/** Guards the tenant's agent that has the gateway's name as its slug. */
export async function startGateway(name, server, tenant, agent) {
  const [host, port] = ['127.0.0.1', await freePort()];
  const child = GATEWAYS[name]({
    GATEWAY_HOST: host,
    GATEWAY_PORT: port,
    FLEETCARD_HOST: host,
    FLEETCARD_PORT: server.env.PORT,
    AGENT_HOST: host,
    AGENT_PORT: agent.port,
    TENANT_ID: tenant.id,
    AGENT_SLUG: name,
  });

  /** Sends the path exactly as it is written, which fetch would not. */
  async function send(method, path, headers = {}, localAddress = host) {
    const [answer] = await once(request({ host, port, method, path, headers, localAddress }).end(), 'response');
    const body = await text(answer);
    const isJson = body && /json/.test(answer.headers['content-type']);
    return { status: answer.statusCode, headers: answer.headers, body: isJson ? JSON.parse(body) : body };
  }

  await within(30_000, async () => {
    const answer = await send('GET', '/').catch(() => undefined);
    assert.equal(answer?.status, 401, child.output);
  });
  return { url: `http://${host}:${port}`, send };
}
