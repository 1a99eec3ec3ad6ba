import { type Command, Option } from 'commander';
import type { AgentSummary } from '#client';
import { type Asking, connectToTenant, signIn, valueIn } from '../connect.js';
import { variables } from '../environment.js';
import { Failure, faultOf } from '../failure.js';
import { counted, jsonLines, note, print, show } from '../terminal/output.js';
import { type Columns, table } from '../terminal/table.js';
import { anonymousOption, command, limitOption, tenantOption, versionOption, wholeNumber } from './define.js';
import { showPaged } from './paged.js';

interface CardOptions extends Asking {
  a2aVersion: '1.0' | '0.3';
}

type SearchOptions = Asking &
  Partial<Record<'skill' | 'tag' | 'inputMode' | 'outputMode', string>> & { allTenants?: boolean; limit: number };

const SUMMARY: Columns<AgentSummary> = { SLUG: (a) => a.slug, NAME: (a) => a.name, DESCRIPTION: (a) => a.description };

/** Adds a hint to a fault of this code. */
const hinting = (code: string, hint: string) => (error: unknown) => {
  const fault = faultOf(error);
  throw fault.code === code ? new Failure(code, `${fault.message} ${hint}`) : error;
};

async function search(words: string[], { tenant, allTenants, ...options }: SearchOptions): Promise<void> {
  const client = await signIn({ tenant });
  const query = { ...options, q: words.join(' ') || undefined, tenants: allTenants ? ('all' as const) : undefined };
  await showPaged(
    (limit) => client.agents({ ...query, limit }),
    options,
    allTenants ? { TENANT: (a) => a.tenantId, ...SUMMARY } : SUMMARY,
    'No agent matches. Internal agents are not searched.',
  );
}

async function fleet({ a2aVersion: version, hmac, ...asking }: CardOptions & { hmac: boolean }): Promise<void> {
  const client = await connectToTenant(asking);
  const fleetSecret = hmac ? valueIn(await variables(), 'FLEETCARD_FLEET_SECRET') : undefined;
  const verifying = client.fleet({ version, fleetSecret });
  const { tenantId, audience, keyId, agents, card } = await (fleetSecret
    ? verifying.catch(hinting('verification_failed', "If FLEETCARD_FLEET_SECRET is another tenant's, pass --no-hmac."))
    : verifying);
  await show({ tenantId, audience, keyId, hmacChecked: Boolean(fleetSecret), agents, card }, () => {
    const checks = `the key ${keyId}${fleetSecret ? ' and the HMAC' : ''}`;
    note(`Verified with ${checks}: ${tenantId} lists ${counted(agents.length, 'agent')} for the ${audience}.`);
    return agents.length ? table(agents, SUMMARY) : [];
  });
}

export function cardCommands(agents: Command): void {
  command(
    agents,
    'card <slug>',
    "Print an agent's signed card, once it has verified",
    'fleetcard agents card invoice-checker',
    'fleetcard agents card parcel-tracker --tenant ten_01… --anonymous',
  )
    .option('--revision <number>', 'an earlier revision', wholeNumber)
    .addOption(tenantOption())
    .addOption(anonymousOption())
    .addOption(versionOption())
    .action(async (slug: string, { revision, a2aVersion: version, ...asking }: CardOptions & { revision?: number }) => {
      const { card, keyId, tenantId } = await (
        await connectToTenant(asking)
      )
        .card(slug, { revision, version })
        .catch(hinting('not_found', 'An internal agent has no signed card: see "fleetcard agents show".'));
      print(jsonLines(card));
      note(`Verified with the key ${keyId} of ${tenantId}.`);
    });

  command(
    agents,
    'source <slug>',
    'Print the live card as its publisher sent it',
    'fleetcard agents source invoice-checker > card.json',
  ).action(async (slug: string) => {
    const { text } = await (await signIn()).send('GET /v1/admin/agents/{slug}/source', { slug });
    print(text.trimEnd().split(/\r\n?|\n/));
  });
}

export function discoveryCommands(program: Command): void {
  command(
    program,
    'search [words...]',
    'Find agents, best first',
    'fleetcard search duplicate invoices',
    'fleetcard search --tag finance --all-tenants',
  )
    .option('--skill <id>', 'only those with this skill')
    .option('--tag <tag>', 'only those with this tag')
    .option('--input-mode <type>', 'only those that take this media type')
    .option('--output-mode <type>', 'only those that give this media type')
    .addOption(tenantOption())
    .addOption(new Option('--all-tenants', 'search every tenant').conflicts('tenant'))
    .addOption(limitOption(50))
    .action(search);

  command(
    program,
    'fleet',
    "List a tenant's agents from its verified fleet card",
    'fleetcard fleet',
    'fleetcard fleet --tenant ten_01… --anonymous --no-hmac',
  )
    .addOption(tenantOption())
    .addOption(anonymousOption())
    .option('--no-hmac', 'do not use FLEETCARD_FLEET_SECRET')
    .addOption(versionOption())
    .action(fleet);
}
