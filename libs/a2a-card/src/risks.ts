import type { AgentCard, SecurityRequirement } from './agent-card.js';
import { canonicalJson } from './json.js';

/** One way in, as the set of things that it asks for. A scheme counts by its definition, since a name proves nothing. */
type Demands = Set<string>;

const ANYONE: SecurityRequirement[] = [{}];

function waysIn({ securitySchemes = {} }: AgentCard): (requirements: SecurityRequirement[]) => Demands[] {
  const withoutProse = (key: string, value: unknown) => (key === 'description' || key === 'scopes' ? undefined : value);
  const definitions = new Map(
    Object.entries(securitySchemes).map(([name, scheme]) => [
      name,
      canonicalJson(JSON.parse(JSON.stringify(scheme, withoutProse))),
    ]),
  );
  return (requirements) =>
    requirements.map(({ schemes = {} }) => {
      const demands = Object.entries(schemes).flatMap(([name, { list = [] }]) => {
        const scheme = definitions.get(name) ?? name;
        return [scheme, ...list.map((scope) => `${scheme} ${scope}`)];
      });
      return new Set(demands);
    });
}

/** Past this many comparisons a change is called weaker without looking, which errs on the side of asking. */
const MAX_COMPARISONS = 100_000;

function weakensSecurity(before: AgentCard, after: AgentCard): boolean {
  // A card that lists schemes and no requirement is commonly meant to accept any one of them.
  const required = ({ securityRequirements, securitySchemes }: AgentCard) =>
    securityRequirements ??
    (securitySchemes ? Object.keys(securitySchemes).map((name) => ({ schemes: { [name]: {} } })) : ANYONE);
  const [oldWays, newWays] = [waysIn(before), waysIn(after)];
  let comparisons = 0;
  const isWeaker = (old: Demands[], now: Demands[]) =>
    !now.every((asked) =>
      old.some(
        (was) => (comparisons += was.size + 1) < MAX_COMPARISONS && [...was].every((demand) => asked.has(demand)),
      ),
    );

  const [oldCard, newCard] = [oldWays(required(before)), newWays(required(after))];
  if (before.securityRequirements && !after.securityRequirements && isWeaker(oldCard, newWays(ANYONE))) return true;
  if (isWeaker(oldCard, newCard)) return true;

  const oldSkills = new Map(before.skills.map(({ id, securityRequirements }) => [id, securityRequirements]));
  return after.skills.some(({ id, securityRequirements: now }) => {
    const old = oldSkills.get(id);
    return (old ?? now) !== undefined && isWeaker(old ? oldWays(old) : oldCard, now ? newWays(now) : newCard);
  });
}

function originOf(address: string): string {
  const url = URL.parse(address);
  return url?.host ? `${url.protocol}//${url.host}` : address;
}

/** What a changed card could do to those who trust the one before, as reasons to show a person. */
export function risksOf(before: AgentCard, after: AgentCard): string[] {
  const known = new Set(before.supportedInterfaces.map(({ url }) => originOf(url)));
  const added = after.supportedInterfaces.map(({ url }) => originOf(url)).find((origin) => !known.has(origin));
  return [
    ...(added === undefined ? [] : [`It has an endpoint on a new origin, ${added}.`]),
    ...(weakensSecurity(before, after)
      ? ['It lets callers in with less, or with other credentials, than before.']
      : []),
  ];
}
