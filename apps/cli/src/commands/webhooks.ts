import { setTimeout as sleep } from 'node:timers/promises';
import { type Command, Option } from 'commander';
import type { Fleetcard, Input, Item } from '#client';
import { signIn } from '../connect.js';
import { EXIT } from '../failure.js';
import { show } from '../terminal/output.js';
import { showSecret } from '../terminal/secrets.js';
import { showList } from '../terminal/table.js';
import { command, envOption, limitOption, listed } from './define.js';
import { showPaged } from './paged.js';

type Delivery = Item<'GET /v1/admin/webhooks/{id}/deliveries'>;
type Events = Exclude<Input<'POST /v1/admin/webhooks'>['body'], string>['events'];

const PING_WAIT_MS = 20_000;

const answerTo = ({ lastError, lastStatus }: Delivery) => lastError ?? lastStatus;

async function firstAttemptOf(client: Fleetcard, id: string, queued: Delivery): Promise<Delivery> {
  const deadline = Date.now() + PING_WAIT_MS;
  while (Date.now() < deadline) {
    await sleep(250);
    const { deliveries } = await client.call('GET /v1/admin/webhooks/{id}/deliveries', { id, limit: 100 });
    const tried = deliveries.find((each) => each.id === queued.id && (each.status !== 'pending' || answerTo(each)));
    if (tried) return tried;
  }
  return queued;
}

export function webhookCommands(program: Command): void {
  const create = `fleetcard webhooks create https://hooks.example.com/fleetcard --event 'agent.*'`;
  const webhooks = command(program, 'webhooks', 'Manage webhooks and their deliveries', create);

  command(webhooks, 'create <url>', "Post the tenant's events to a URL", create)
    .option('--event <type>', 'a type, or a family such as agent.*; repeat it. By default, all', listed)
    .addOption(envOption())
    .action(async (url: string, options: { event?: Events; env?: boolean }) => {
      const data = await (await signIn()).call('POST /v1/admin/webhooks', { body: { url, events: options.event } });
      await showSecret(
        {
          data,
          summary: `Created the webhook ${data.id} for ${data.events.join(', ')}.`,
          values: { Secret: data.secret },
          variables: { FLEETCARD_WEBHOOK_ID: data.id, FLEETCARD_WEBHOOK_SECRET: data.secret },
        },
        options,
      );
    });

  command(webhooks, 'list', 'List the webhooks', 'fleetcard webhooks list').action(async () =>
    showList(
      (await (await signIn()).call('GET /v1/admin/webhooks')).webhooks,
      { ID: (w) => w.id, EVENTS: (w) => w.events, URL: (w) => w.url },
      'There are no webhooks. Create one: fleetcard webhooks create URL',
    ),
  );

  command(webhooks, 'delete <id>', 'Delete a webhook and its deliveries', 'fleetcard webhooks delete whk_01…').action(
    async (id: string) => {
      await (await signIn()).call('DELETE /v1/admin/webhooks/{id}', { id });
      await show({ id, status: 'deleted' }, () => [`Deleted the webhook ${id}.`]);
    },
  );

  command(
    webhooks,
    'ping <id>',
    'Send a test message, and wait for the answer',
    'fleetcard webhooks ping whk_01…',
  ).action(async (id: string) => {
    const client = await signIn();
    const delivery = await firstAttemptOf(client, id, await client.call('POST /v1/admin/webhooks/{id}/ping', { id }));
    const arrived = delivery.status === 'delivered';
    if (!arrived) process.exitCode = EXIT.failed;
    await show(delivery, () => [
      `${arrived ? 'Delivered' : 'Not delivered'}: ${answerTo(delivery) ?? 'it still waits to be sent'}`,
    ]);
  });

  command(
    webhooks,
    'deliveries <id>',
    "List a webhook's deliveries, newest first",
    'fleetcard webhooks deliveries whk_01… --status failed',
  )
    .addOption(new Option('--status <status>', 'only those in this state').choices(['pending', 'delivered', 'failed']))
    .addOption(limitOption(50))
    .action(async (id: string, { status, ...options }: { status?: Delivery['status']; limit: number }) => {
      const client = await signIn();
      await showPaged(
        (limit) => client.each('GET /v1/admin/webhooks/{id}/deliveries', { id, status, limit }),
        options,
        {
          ID: (d) => d.id,
          CREATED: (d) => d.createdAt,
          TYPE: (d) => d.type,
          STATUS: (d) => d.status,
          TRIES: (d) => d.attempts,
          ANSWER: answerTo,
        },
        'There are no such deliveries.',
      );
    });

  command(
    webhooks,
    'redeliver <id> <delivery>',
    'Send a message again',
    'fleetcard webhooks redeliver whk_01… dlv_01…',
  ).action(async (id: string, deliveryId: string) => {
    const delivery = await (
      await signIn()
    ).call('POST /v1/admin/webhooks/{id}/deliveries/{deliveryId}/redeliver', { id, deliveryId });
    await show(delivery, () => [`Queued ${delivery.id}. See: fleetcard webhooks deliveries ${id}`]);
  });
}
