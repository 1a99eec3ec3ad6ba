import type { Command } from 'commander';
import type { Item } from '#client';
import { signIn } from '../connect.js';
import { Failure } from '../failure.js';
import { isUrl, nameOf, readText } from '../files/text.js';
import { confirm } from '../terminal/confirm.js';
import { counted, show } from '../terminal/output.js';
import { showSecret } from '../terminal/secrets.js';
import { showList } from '../terminal/table.js';
import { command, envOption, yesOption } from './define.js';

type Pinned = Item<'GET /v1/admin/publisher-keys'>;

const sizeOf = ({ keys }: Pinned): string => counted(keys?.length ?? 1, 'key');

/** Checked here first, so that a private key given by mistake never leaves this machine. */
async function publicKeyIn(file: string): Promise<Record<string, unknown>> {
  const [{ parseJson }, { CardRefusal, checkPinnedKey }] = await Promise.all([
    import('../files/json.js'),
    import('#a2a-card'),
  ]);
  const { value } = parseJson(await readText(file), nameOf(file));
  try {
    return { ...(await checkPinnedKey(value)) };
  } catch (error) {
    throw error instanceof CardRefusal ? new Failure('invalid_key', error.message, error.errors) : error;
  }
}

function publisherKeyCommands(keys: Command): void {
  command(
    keys,
    'pin <name> <file|url|->',
    "Trust a publisher's public JWK, or the key set at a URL",
    'fleetcard keys pin "Billing team" public.jwk.json',
  ).action(async (name: string, source: string) => {
    const body = isUrl(source) ? { name, jwksUrl: source } : { name, jwk: await publicKeyIn(source) };
    const pinned = await (await signIn()).call('POST /v1/admin/publisher-keys', { body });
    await show(pinned, () => [`Pinned ${sizeOf(pinned)} as ${pinned.id}.`]);
  });

  command(keys, 'pinned', 'List the pinned publisher keys', 'fleetcard keys pinned').action(async () =>
    showList(
      (await (await signIn()).call('GET /v1/admin/publisher-keys')).publisherKeys,
      {
        ID: (p) => p.id,
        NAME: (p) => p.name,
        KEYS: (p) => p.keys?.length ?? 1,
        SOURCE: (p) => (p.error ? `failing: ${p.error}` : p.jwksUrl),
      },
      'No key is pinned. Pin one: fleetcard keys pin NAME FILE',
    ),
  );

  command(keys, 'refresh <id>', 'Fetch a pinned key set again now', 'fleetcard keys refresh pub_01…').action(
    async (id: string) => {
      const pinned = await (await signIn()).call('POST /v1/admin/publisher-keys/{id}/refresh', { id });
      if (pinned.error)
        throw new Failure('source_unusable', `The last keys stay, since the source failed: ${pinned.error}`);
      await show(pinned, () => [`${pinned.name} has ${sizeOf(pinned)}.`]);
    },
  );

  command(keys, 'unpin <id>', 'Stop trusting a publisher key', 'fleetcard keys unpin pub_01…').action(
    async (id: string) => {
      await (await signIn()).call('DELETE /v1/admin/publisher-keys/{id}', { id });
      await show({ id, status: 'deleted' }, () => [`Unpinned ${id}.`]);
    },
  );
}

export function keyCommands(program: Command): void {
  const keys = command(
    program,
    'keys',
    'Manage signing keys, the fleet secret and publisher keys',
    'fleetcard keys rotate',
  );

  command(keys, 'list', "List the tenant's signing keys", 'fleetcard keys list').action(async () =>
    showList(
      await (await signIn()).all('GET /v1/admin/keys'),
      { ID: (k) => k.id, STATE: (k) => k.state, CREATED: (k) => k.createdAt, 'NEXT STEP': (k) => k.dueAt },
      'There are no keys.',
    ),
  );

  command(keys, 'rotate', 'Publish the next signing key, which signs once verifiers have it', 'fleetcard keys rotate')
    .option('--immediate', 'sign with it now; verifiers fail until they fetch the key set again')
    .action(async (body: { immediate?: boolean }) => {
      const key = await (await signIn()).call('POST /v1/admin/keys/rotate', { body });
      await show(key, () => [
        `${key.id} ${key.state === 'pending' ? `is published, and signs from ${key.dueAt ?? ''}` : 'signs now'}.`,
      ]);
    });

  command(keys, 'revoke <id>', 'Take a signing key out of the key set now', 'fleetcard keys revoke key_01… --yes')
    .addOption(yesOption())
    .action(async (id: string, options: { yes?: boolean }) => {
      const client = await signIn();
      const { state } = await client.call('GET /v1/admin/keys/{id}', { id });
      await confirm(`No card that the ${state} key ${id} signed will verify again.`, options);
      const key = await client.call('POST /v1/admin/keys/{id}/revoke', { id });
      await show(key, () => [`${id} is ${key.state}.${state === 'active' ? ' Another key signs now.' : ''}`]);
    });

  command(
    keys,
    'rotate-fleet-secret',
    "Replace the secret of the fleet card's HMAC",
    'eval "$(fleetcard keys rotate-fleet-secret --env)"',
  )
    .option('--immediate', 'end the old secret now, without an overlap')
    .addOption(envOption())
    .action(async (options: { immediate?: boolean; env?: boolean }) => {
      const data = await (
        await signIn()
      ).call('POST /v1/admin/fleet-secret/rotate', { body: { immediate: options.immediate } });
      await showSecret(
        {
          data,
          summary: `The old fleet secret ${data.overlapEndsAt ? `also signs until ${data.overlapEndsAt}` : 'signs no more'}.`,
          values: { 'Fleet secret': data.fleetSecret },
          variables: { FLEETCARD_FLEET_SECRET: data.fleetSecret },
        },
        options,
      );
    });

  publisherKeyCommands(keys);
}
