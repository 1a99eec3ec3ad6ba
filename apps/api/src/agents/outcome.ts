import type { Static } from '@sinclair/typebox';
import { diffCards } from '#a2a-card';
import type { Transaction } from '../platform/database/database.js';
import type { Agent } from '../platform/database/generated/client.js';
import type { Draft } from '../sources/card-fetcher.js';
import { revisionOf } from './agent-rows.js';
import type { Plan } from './agent-writer.js';
import { type Published, readingOf, storedCardOf, toAgent } from './agents.dto.js';

export interface Outcome {
  body: Static<typeof Published>;
  status?: number;
  /** Only when the body is the agent as it now is. */
  etag?: string;
}

/** The agent with how its card was read: the plan's card if it has one, else the live one. */
export async function describe(
  tx: Transaction,
  agent: Agent,
  { edit: { draft }, verdict }: Plan,
): Promise<Outcome['body']> {
  if (draft && verdict) return { ...toAgent(agent), adjustments: draft.adjustments, publisherSignature: verdict };
  return {
    ...toAgent(agent),
    ...readingOf(await revisionOf(tx, agent, { adjustments: true, publisherSignature: true })),
  };
}

export async function preview(tx: Transaction, live: Agent | null, draft: Draft | undefined) {
  if (!draft) return {};
  const before = live ? storedCardOf(await revisionOf(tx, live, { stored: true })) : undefined;
  return { card: draft.stored.card, changes: diffCards(before, draft.stored) };
}
