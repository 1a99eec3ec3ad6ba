import { Injectable } from '@nestjs/common';
import { CardRefusal, type Finding, readCard, type StoredCard } from '#a2a-card';
import { type FieldError, fieldProblem, Problem } from '../platform/errors/problem.js';
import { Documents, NoDocument, type Validators } from './documents.js';
import type { SourceHeader } from './source-header.js';

const WELL_KNOWN = ['/.well-known/agent-card.json', '/.well-known/agent.json'];

/** A card that has been read, and the text that it came as. */
export interface Draft {
  stored: StoredCard;
  adjustments: Finding[];
  text: string;
}

/** Where a card was found, and how to ask whether it has changed. */
export interface Found extends Validators {
  cardUrl: string;
}

const NAMES_A_CARD = /\/(agent[-_]?)?card\/?$/i;

/**
 * A `.json` address is the card's own. Any other may be a base path, an origin or the agent's endpoint, and is itself
 * tried last, unless its name says that it is a card: the origin's card may be another agent's.
 */
function placesToTry(source: URL): string[] {
  if (/\.json$/i.test(source.pathname)) return [source.href];
  const bases = [source.origin + source.pathname.replace(/\/+$/, ''), source.origin];
  const wellKnown = WELL_KNOWN.flatMap((name) => bases.map((base) => base + name));
  return [...new Set(NAMES_A_CARD.test(source.pathname) ? [source.href, ...wellKnown] : [...wellKnown, source.href])];
}

const folderOf = (url: string): string => new URL('.', url).href;

/** A refresh stays in the folder where the card was: should that fail, the origin's card may be another agent's. */
const placesToRetry = (source: URL, cardUrl: string): string[] => [
  ...new Set([cardUrl, ...placesToTry(source).filter((place) => folderOf(place) === folderOf(cardUrl))]),
];

const isMeantAsCard = (value: unknown): boolean =>
  ['name', 'skills', 'card', 'agentCard'].some((key) => key in Object(value));

@Injectable()
export class CardFetcher {
  constructor(private readonly documents: Documents) {}

  /** Without a `draft`, the card is still the one found `before`. A failure says what each address gave. */
  async fetch(
    sourceUrl: string,
    header: SourceHeader | null,
    before?: Found,
  ): Promise<{ found: Found; draft?: Draft }> {
    const source = new URL(sourceUrl);
    const headersFor = ({ origin }: URL) =>
      header && origin === source.origin ? { [header.name.toLowerCase()]: header.value } : {};
    const attempts: string[] = [];
    let cardErrors: FieldError[] = [];

    for (const cardUrl of before ? placesToRetry(source, before.cardUrl) : placesToTry(source)) {
      const held = cardUrl === before?.cardUrl ? before : undefined;
      try {
        const document = await this.documents.fetch(new URL(cardUrl), held, headersFor);
        if (!document) return { found: held as Found };
        const { text, value, ...validators } = document;
        if (!isMeantAsCard(value)) throw new NoDocument('it is JSON, but not an agent card');
        return { found: { cardUrl, ...validators }, draft: { ...readCard(value), text } };
      } catch (error) {
        if (error instanceof NoDocument) {
          attempts.push(`GET ${cardUrl}: ${error.message}.`);
          if (error.hostAnswered) continue;
        } else if (error instanceof CardRefusal) {
          // This is the agent's card, if a broken one. Looking further could find its neighbour's.
          cardErrors = error.errors;
          attempts.push(`GET ${cardUrl}: its card is refused. ${fieldProblem('invalid_card', cardErrors).message}`);
        } else throw error;
        break;
      }
    }
    const errors = [...attempts.map((message) => ({ path: 'sourceUrl', message })), ...cardErrors];
    throw new Problem('source_unusable', `No usable card was found. ${attempts.join(' ')}`, { errors });
  }
}
