import { createHash } from 'node:crypto';
import type { StoredCard } from './agent-card.js';
import { canonicalJson } from './json.js';

/** Equal for two cards exactly when both served forms are. */
export const digestOf = ({ card, older }: StoredCard): string =>
  createHash('sha256').update(canonicalJson({ card, older })).digest('hex');
