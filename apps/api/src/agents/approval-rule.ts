import { isDeepStrictEqual } from 'node:util';
import { risksOf } from '#a2a-card';
import type { Change } from '../platform/changes/change.js';
import { type Agent, PublicCard, Visibility } from '../platform/database/generated/client.js';
import { revisionOf } from './agent-rows.js';
import { routesOf } from './agent-settings.js';
import { changesNothing, type Plan } from './agent-writer.js';
import { storedCardOf } from './agents.dto.js';

const REQUIRED = 'The tenant requires approval.';

const isAtMost = <T>(order: Record<string, T>, one: T, other: T): boolean =>
  Object.values(order).indexOf(one) <= Object.values(order).indexOf(other);

/** Hiding an agent can be urgent, and shows nobody anything new. */
function onlyHides(live: Agent, { next, edit, revises, movesSource }: Plan): boolean {
  return (
    !(revises || movesSource || edit.remove) &&
    isAtMost(Visibility, next.visibility, live.visibility) &&
    isAtMost(PublicCard, next.publicCard, live.publicCard) &&
    next.invokers.every((tenantId) => live.invokers.includes(tenantId)) &&
    next.publicUrl === live.publicUrl &&
    isDeepStrictEqual(routesOf(next), routesOf(live))
  );
}

/** Why a change made with `agents:write` alone must wait. Empty if it need not. */
export function holdsOnPublisher({ tenant }: Change, plan: Plan): string[] {
  return !tenant.requireApproval || changesNothing(plan) || (plan.live && onlyHides(plan.live, plan)) ? [] : [REQUIRED];
}

/** Why a refreshed card must wait. Whoever controls a source is not trusted to redirect callers or open the agent up. */
export async function holdsOnRefresh(
  { tx, tenant }: Change,
  { live, edit: { draft }, verdict, revises }: Plan,
): Promise<string[]> {
  if (!revises || !live || !draft) return [];
  const held = await revisionOf(tx, live, { stored: true, publisherSignature: true });
  const losesSignature =
    (held.publisherSignature as { status: string }).status === 'verified' && verdict?.status !== 'verified';
  return [
    ...risksOf(storedCardOf(held).card, draft.stored.card),
    ...(losesSignature ? ["It lacks the verified publisher's signature that the live card has."] : []),
    ...(tenant.requireApproval ? [REQUIRED] : []),
  ];
}
