import type { AgentCard, AgentInterface, AgentSkill, StoredCard } from './agent-card.js';
import { childPath } from './findings.js';
import { isSameJson, withoutUndefined, type JsonObject } from './json.js';

export interface Change {
  /** A list member is named by what identifies it: `skills["audit"].tags`. */
  path: string;
  kind: 'added' | 'removed' | 'changed';
  before?: unknown;
  after?: unknown;
  /** A caller that worked before may stop working: a skill, mode or interface is gone, or security changed. */
  breaking: boolean;
}

function compare(path: string, before: unknown, after: unknown, breaking = false): Change[] {
  if (isSameJson(before, after)) return [];
  const kind = before === undefined ? 'added' : after === undefined ? 'removed' : 'changed';
  return [withoutUndefined({ path, kind, before, after, breaking })];
}

const pairs = <T>(before: Map<string, T>, after: Map<string, T>) =>
  [...new Set([...before.keys(), ...after.keys()])].map((key) => [key, before.get(key), after.get(key)] as const);

function compareMembers(path: string, before: object, after: object, isBreaking: (key: string) => boolean): Change[] {
  const members = (object: object) => new Map(Object.entries(object as JsonObject));
  return pairs(members(before), members(after)).flatMap(([key, old, now]) =>
    compare(childPath(path, key), old, now, isBreaking(key)),
  );
}

/** Compares two lists member by member, and then the order of the members that both have. */
function compareLists<T>(
  path: string,
  before: Map<string, T>,
  after: Map<string, T>,
  compareMember: (path: string, old: T, now: T) => Change[],
): Change[] {
  const changes = pairs(before, after).flatMap(([key, old, now]) => {
    const memberPath = `${path}[${JSON.stringify(key)}]`;
    return old && now ? compareMember(memberPath, old, now) : compare(memberPath, old, now, !now);
  });
  const shared = (list: Map<string, T>) => [...list.keys()].filter((key) => before.has(key) && after.has(key));
  return [...changes, ...compare(path, shared(before), shared(after))];
}

/** Tells whether modes were lost. It remembers its sets, since a thousand skills may inherit the same long list. */
function modeLossTest(): (before: string[], after: string[]) => boolean {
  const sets = new Map<string[], Set<string>>();
  const setOf = (modes: string[]) => {
    const set = sets.get(modes) ?? new Set(modes);
    sets.set(modes, set);
    return set;
  };
  return (before, after) => {
    for (const mode of setOf(before)) if (!setOf(after).has(mode)) return true;
    return false;
  };
}

function compareSkills(before: AgentCard, after: AgentCard): Change[] {
  const losesModes = modeLossTest();
  const byId = ({ skills }: AgentCard) => new Map(skills.map((skill) => [skill.id, skill]));
  const isBreaking = (old: AgentSkill, now: AgentSkill, key: string) => {
    if (key !== 'inputModes' && key !== 'outputModes') return key === 'securityRequirements';
    const inherited = key === 'inputModes' ? 'defaultInputModes' : 'defaultOutputModes';
    return losesModes(old[key] ?? before[inherited], now[key] ?? after[inherited]);
  };
  return compareLists('skills', byId(before), byId(after), (path, old, now) =>
    compareMembers(path, old, now, (key) => isBreaking(old, now, key)),
  );
}

function compareInterfaces(before: AgentCard, after: AgentCard): Change[] {
  const addressOf = ({ protocolBinding, url }: AgentInterface) => `${protocolBinding} ${url}`;
  // One address may be listed for several versions or tenants. Those entries are told apart by them.
  const repeated = new Set<string>();
  for (const { supportedInterfaces } of [before, after]) {
    const seen = new Set<string>();
    for (const address of supportedInterfaces.map(addressOf)) (seen.has(address) ? repeated : seen).add(address);
  }
  const keyOf = (entry: AgentInterface) => {
    const address = addressOf(entry);
    return repeated.has(address) ? [address, entry.protocolVersion, entry.tenant ?? []].flat().join(' ') : address;
  };
  const byKey = (card: AgentCard) => new Map(card.supportedInterfaces.map((entry) => [keyOf(entry), entry]));
  return compareLists('supportedInterfaces', byKey(before), byKey(after), (path, old, now) =>
    compareMembers(path, old, now, () => true),
  );
}

/** What publishing `after` would change. Empty exactly when the digests are equal. */
export function diffCards(before: StoredCard | undefined, after: StoredCard): Change[] {
  const capabilitiesOf = ({ card, older }: StoredCard) => ({ ...card.capabilities, ...older });
  if (!before) return compareMembers('', {}, { ...after.card, capabilities: capabilitiesOf(after) }, () => false);

  const [old, now] = [before.card, after.card];
  const plainFields = ({ supportedInterfaces, capabilities, securitySchemes, skills, ...rest }: AgentCard) => rest;
  const isBreaking = (key: string) =>
    key === 'defaultInputModes' || key === 'defaultOutputModes'
      ? modeLossTest()(old[key], now[key])
      : key === 'securityRequirements';
  return [
    ...compareMembers('', plainFields(old), plainFields(now), isBreaking),
    ...compareInterfaces(old, now),
    ...compareMembers('capabilities', capabilitiesOf(before), capabilitiesOf(after), () => false),
    ...compareMembers('securitySchemes', old.securitySchemes ?? {}, now.securitySchemes ?? {}, () => true),
    ...compareSkills(old, now),
  ];
}
