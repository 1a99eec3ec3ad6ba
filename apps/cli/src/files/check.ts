// What publishing would say of a file, by the server's own rules and without a server.
import { type AgentCard, CardRefusal, type Finding, readCard } from '#a2a-card';
import { Failure } from '../failure.js';
import type { AgentFile } from './agent-file.js';

export interface Reading {
  /** In its normal form. Absent when the file names a `sourceUrl`. */
  card?: AgentCard;
  adjustments: Finding[];
}

/** The server's description of a request is slow to load, so a bare card does not wait for it. */
async function checkSettings({ card, settings }: AgentFile): Promise<void> {
  const [{ readInput }, { Publication }, { Problem }] = await Promise.all([
    import('../../../api/src/platform/http/input.js'),
    import('../../../api/src/agents/agents.dto.js'),
    import('../../../api/src/platform/errors/problem.js'),
  ]);
  try {
    readInput(Publication, settings);
  } catch (error) {
    throw error instanceof Problem ? new Failure(error.code, error.message, error.errors) : error;
  }
  if (card && (settings.sourceUrl ?? settings.sourceHeader))
    throw new Failure('invalid_request', 'A sourceUrl or a sourceHeader cannot be given with a card.');
}

export async function checkOffline(file: AgentFile): Promise<Reading> {
  if (Object.keys(file.settings).length > 0) await checkSettings(file);
  if (!file.card) return { adjustments: [] };
  try {
    const { stored, adjustments } = readCard(file.card.value);
    return { card: stored.card, adjustments };
  } catch (error) {
    throw error instanceof CardRefusal ? new Failure('invalid_card', error.message, error.errors) : error;
  }
}
