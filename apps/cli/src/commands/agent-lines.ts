// How agents and their changes read.
import type { Fleetcard, Output } from '#client';
import { findingLines } from '../failure.js';
import { counted } from '../terminal/output.js';
import { details } from '../terminal/table.js';

type Agent = Output<'GET /v1/admin/agents/{slug}'>;
export type Published = Output<'PUT /v1/admin/agents/{slug}'>;
export type Change = Output<'GET /v1/admin/agents/{slug}/diff'>['changes'][number];

export const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

export const signatureText = ({ status, keyId, form, reason }: Agent['publisherSignature']): string =>
  status === 'verified'
    ? `verified by ${keyId ?? ''} (${form ?? ''} form)`
    : [status, reason].filter(Boolean).join(': ');

export const adjustmentLines = (adjustments: Agent['adjustments']): string[] =>
  adjustments.length ? [`${counted(adjustments.length, 'adjustment')}:`, ...findingLines(adjustments)] : [];

export const changeLines = (changes: Change[]): string[] =>
  changes.flatMap(({ path, kind, before, after, breaking }) => [
    `${kind} ${path}${breaking ? ' (breaking)' : ''}`,
    ...(before === undefined ? [] : [`  - ${JSON.stringify(before)}`]),
    ...(after === undefined ? [] : [`  + ${JSON.stringify(after)}`]),
  ]);

export const waitingLines = (slug: string, { id, reasons }: Agent['approvals'][number]): string[] => [
  `A change to ${slug} waits for an admin: fleetcard agents approve ${id}`,
  ...indented(reasons),
];

export type Exposure = Pick<Agent, 'a2aVisibility' | 'publicCard'>;

export const exposureText = ({ a2aVisibility, publicCard }: Exposure): string =>
  a2aVisibility === 'external' ? `external, public card ${publicCard}` : a2aVisibility;

export function outcomeLines(verb: string, agent: Published): string[] {
  const { slug, revision, approval, approvalReasons = [] } = agent;
  if (approval) return waitingLines(slug, approval);
  const waits = approvalReasons.length ? ['It would wait for an admin:', ...indented(approvalReasons)] : [];
  return [`${verb} ${slug}: revision ${revision}, ${exposureText(agent)}.`, ...waits];
}

export const cardUrlOf = ({ url, ownTenantId = '' }: Fleetcard, slug: string): string =>
  `${url}/t/${ownTenantId}/agents/${slug}/.well-known/agent-card.json`;

export function agentLines(client: Fleetcard, agent: Agent): string[] {
  const { source } = agent;
  const card = agent.card as {
    description: string;
    version: string;
    skills: { id: string }[];
    supportedInterfaces: { url: string }[];
  };
  return [
    ...details({
      Slug: agent.slug,
      Id: agent.id,
      Name: agent.name,
      Description: card.description,
      Version: card.version,
      Endpoints: card.supportedInterfaces.map(({ url }) => url),
      Skills: card.skills.map(({ id }) => id),
      Revision: agent.revision,
      Visibility: agent.a2aVisibility,
      'Public card': agent.publicCard,
      'Card URL': agent.a2aVisibility === 'internal' ? undefined : cardUrlOf(client, agent.slug),
      'Public URL': agent.publicUrl ?? undefined,
      Invokers: agent.invokers.length ? agent.invokers : undefined,
      Routes: agent.routes.length ? agent.routes.map(({ path, auth }) => `${path}=${auth}`) : undefined,
      "Publisher's signature": signatureText(agent.publisherSignature),
      Source: source?.cardUrl,
      'Source checked': source?.checkedAt,
      'Source error': source?.error ?? undefined,
      Updated: agent.updatedAt,
    }),
    ...adjustmentLines(agent.adjustments),
    ...agent.approvals.flatMap((approval) => waitingLines(agent.slug, approval)),
  ];
}
