// Signing a card that holds a long list, a stretch at a time. A stretch that has not changed can be used again.
import { randomUUID } from 'node:crypto';
import type { ServedCard } from '../serve/forms.js';
import { asServedPayload, sdkPayload } from './payloads.js';
import { signaturesOver, type Signer, withSignatures } from './sign.js';

const PAYLOADS = { asServed: asServedPayload, forSdk: sdkPayload };
type Form = keyof typeof PAYLOADS;

/** Some items as each payload writes them, without brackets. */
export type Stretch = Record<Form, Buffer>;

/** The card with these items in a list, somewhere in an extension's `params`. */
type CardAround = (items: unknown[]) => ServedCard;

const COMMA = Buffer.from(',');

function textAround(cardAround: CardAround, form: Form): [before: string, after: string] {
  const marker = randomUUID();
  return PAYLOADS[form](cardAround([marker])).split(`"${marker}"`) as [string, string];
}

/** Each item needs a member that is not empty, since the SDKs' payload drops those that have none. */
export function stretchOf(items: object[], cardAround: CardAround): Stretch {
  const text = (form: Form) => {
    if (items.length === 0) return Buffer.alloc(0);
    const [before, after] = textAround(cardAround, form);
    return Buffer.from(PAYLOADS[form](cardAround(items)).slice(before.length, -after.length));
  };
  return { asServed: text('asServed'), forSdk: text('forSdk') };
}

/** The bytes of `serialize(signCard(cardAround(allItems)))`. */
export function signAround(stretches: Stretch[], cardAround: CardAround, signer: Signer): Buffer {
  const payload = (form: Form) => {
    const list = stretches.flatMap((stretch) => (stretch[form].length ? [COMMA, stretch[form]] : [])).slice(1);
    if (list.length === 0) return Buffer.from(PAYLOADS[form](cardAround([])));
    const [before, after] = textAround(cardAround, form);
    return Buffer.concat([Buffer.from(before), ...list, Buffer.from(after)]);
  };
  const asServed = payload('asServed');
  return withSignatures(asServed, signaturesOver(asServed, payload('forSdk'), signer));
}
