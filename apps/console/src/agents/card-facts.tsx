import type { AgentCard } from '#client';
import { Chips, Facts, JsonDetails } from '../ui/values.js';

/** The OpenAPI document types a card only as an object. */
export const asCard = (card: object): AgentCard => card as AgentCard;

/** A card's addresses are a stranger's, so they are shown as text and never linked or loaded. */
export function CardFacts({ card }: { card: AgentCard }) {
  const extensions = card.capabilities.extensions?.map(({ uri }) => uri);
  return (
    <>
      <Facts
        facts={{
          Version: card.version,
          Provider: card.provider?.organization,
          Endpoints: card.supportedInterfaces.map(({ url, protocolBinding, protocolVersion }, place) => (
            <p key={place}>
              <code>{url}</code>{' '}
              <span class="muted small">
                {protocolBinding} {protocolVersion}
              </span>
            </p>
          )),
          Skills: <Chips items={card.skills.map(({ name }) => name)} />,
          Security: <Chips items={Object.keys(card.securitySchemes ?? {})} />,
          Extensions: extensions && <Chips items={extensions} />,
        }}
      />
      <JsonDetails label="Card as JSON" value={card} />
    </>
  );
}
