import { type Filters, filtersOf } from '../discovery/listings.js';
import { searchText } from '../discovery/search/agent-search.js';
import { boolean, integer, listOf, oneOf, Optional, Required, type Rule, text } from '../platform/http/fields.js';

const oneValue = text(1000);
const allValues = listOf(oneValue, 0, 20);
const filter: Rule = {
  expected: `${oneValue.expected}, or a list of up to 20 such texts`,
  schema: { anyOf: [oneValue.schema, allValues.schema] },
  accepts: (value) => oneValue.accepts(value) || allValues.accepts(value),
};

/** The arguments of the tool `search_agents`, and the data part of a message to the directory agent. */
export class SearchArguments {
  @Required(searchText, 'The task, in plain words. Empty text lists every agent.')
  query!: string;

  @Optional(integer(1, 100), 'How many agents to return. The default is 10.')
  limit = 10;

  @Optional(integer(0, 10_000), 'How many of the best matches to skip.')
  offset = 0;

  @Optional(filter, 'Only agents with this skill id, or with all of these.')
  skill?: string | string[];

  @Optional(filter, 'Only agents whose skills have this tag, or all of these.')
  tag?: string | string[];

  @Optional(filter, 'Only agents that accept this media type by default, or all of these.')
  inputMode?: string | string[];

  @Optional(filter, 'Only agents that answer in this media type by default, or all of these.')
  outputMode?: string | string[];

  @Optional(boolean, 'Only imported agents whose source last gave a usable card, or did not.')
  reachable?: boolean;

  get filters(): Filters {
    return filtersOf(this, this.reachable);
  }
}

/** The arguments of the tool `get_agent_card`. */
export class CardArguments {
  @Optional(text(), "The agent's slug. Give this or id.")
  slug?: string;

  @Optional(text(), "The agent's id, which starts with agt_.")
  id?: string;

  @Optional(oneOf(['1.0', '0.3']), '1.0 for the pure 1.0 form. By default the older fields are added.')
  a2aVersion: '1.0' | '0.3' = '0.3';
}
