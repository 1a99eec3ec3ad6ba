import type { SearchResult } from '../../discovery/search/agent-search.js';

/** Line breaks, terminal escapes, and characters that hide or reorder text. Some scripts need the two joiners. */
const UNPRINTED = /(?:(?!\u200c|\u200d)[\s\p{Cc}\p{Cf}])+/gu;

/** A publisher's words as one quoted line, so that they cannot pass for another entry or for the directory's own. */
function quoted(words: string, maxLength: number): string {
  const line = words.slice(0, maxLength).toWellFormed().replace(UNPRINTED, ' ').trim();
  return JSON.stringify(words.length > maxLength ? `${line}…` : line);
}

export function matchesText({ agents, total }: SearchResult, offset: number): string {
  if (total === 0) return 'No agent matches.';
  const entries = agents.map(
    ({ slug, name, description, cardUrl }, index) =>
      `${offset + index + 1}. ${slug}: ${quoted(name, 100)}\n   ${quoted(description, 300)}\n   ${cardUrl}`,
  );
  return [`Matching agents: ${agents.length} of ${total}. Quoted text is each publisher's own.`, ...entries].join('\n');
}
