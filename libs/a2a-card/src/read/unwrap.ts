import { isObject, parseJson, type JsonObject } from '../json.js';

const ENVELOPE_KEYS = ['agentCard', 'agent_card', 'card'];
const MAX_ENVELOPES = 3;

export interface Unwrapped {
  card: unknown;
  /** Outermost first: the key that held the card, and what stood beside it. */
  envelopes: { key: string; siblings: JsonObject }[];
}

const hasEndpoint = (card: JsonObject): boolean =>
  ['url', 'supportedInterfaces', 'supported_interfaces'].some((key) => key in card);

function envelopeKey(outer: JsonObject): string | undefined {
  return ENVELOPE_KEYS.find((key) => {
    const inner = outer[key];
    return isObject(inner) && (hasEndpoint(inner) || !hasEndpoint(outer));
  });
}

/** Finds the card in JSON text, with or without a byte-order mark, or in an envelope such as `{card: …}`. */
export function unwrap(input: unknown): Unwrapped {
  let card = typeof input === 'string' ? parseJson(input.replace(/^\uFEFF/, '')) : input;
  const envelopes: Unwrapped['envelopes'] = [];
  while (isObject(card) && envelopes.length < MAX_ENVELOPES) {
    const key = envelopeKey(card);
    if (key === undefined) break;
    const { [key]: inner, ...siblings } = card;
    envelopes.push({ key, siblings });
    card = inner;
  }
  return { card, envelopes };
}
