import type { Draft, Found } from '../sources/card-fetcher.js';
import type { SourceHeader } from '../sources/source-header.js';
import type { WantedSettings } from './agent-settings.js';

export interface SourceLink extends Found {
  url: string;
  header: SourceHeader | null;
}

/** One request to change an agent, as plain JSON, so that it can wait for approval. What is absent stays as it is. */
export interface Edit {
  draft?: Draft;
  settings?: WantedSettings;
  /** Null ends an import. */
  source?: SourceLink | null;
  remove?: true;
}
