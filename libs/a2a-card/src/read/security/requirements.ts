import type { SecurityRequirement } from '../../agent-card.js';
import { quote } from '../../findings.js';
import { canonicalJson, isList, isObject, mapValues, uniqueBy } from '../../json.js';
import { fold, type Field, type Fields } from '../field.js';
import { screenName } from '../screen.js';
import type { SchemeSet } from './scheme-set.js';
import { typeNamed } from './scheme-types.js';
import { readScheme } from './scheme.js';
import { readScopeNames } from './scopes.js';

/** A scheme's name, and the scopes asked of it. */
type Demand = [name: string, scopes: string[]];

// Requirements multiply when their schemes are split by flow. This keeps a small card from becoming a huge one.
const MAX_GROWTH = 500_000;
const HOW_TO_WRITE = 'Write requirements as a list such as [{"schemeName": ["scope"]}].';
const UNDECLARED = `This names no scheme of securitySchemes. ${HOW_TO_WRITE}`;

export function requirementOf(demands: Demand[]): SecurityRequirement {
  if (demands.length === 0) return {};
  return { schemes: Object.fromEntries(demands.map(([name, list]) => [name, list.length > 0 ? { list } : {}])) };
}

function readScopeList(field: Field): string[] {
  if (field.value === true) return [];
  if (!isObject(field.value)) return readScopeNames(field);
  const key = 'scopes' in field.value ? 'scopes' : 'list';
  const { [key]: list, ...rest } = field.value;
  if (Object.keys(rest).length > 0) field.refuse(`This is not a list of scopes. ${HOW_TO_WRITE}`);
  return readScopeNames(field.child(key, list));
}

function demandByName(field: Field, schemes: SchemeSet): Demand[] {
  const { value } = field;
  if (typeof value === 'string' && schemes.named(value)) return [[value, []]];
  if (typeNamed(value)?.type !== 'none') field.refuse(UNDECLARED);
  return [];
}

/** A requirement that is itself a scheme, such as `"bearer"` or `{type: "http", scheme: "bearer"}`. */
function isInlineScheme({ value }: Field, schemes: SchemeSet): boolean {
  if (typeof value === 'string') return !schemes.named(value) && typeNamed(value)?.type === 'http';
  return isObject(value) && !schemes.named('type') && (typeNamed(value.type)?.type ?? 'none') !== 'none';
}

function demandInline(entry: Field, schemes: SchemeSet): Demand[] {
  entry.warn('Read as a scheme that callers must use, and declared in securitySchemes.');
  const { scopes, ...rest } = isObject(entry.value) ? entry.value : {};
  // A list of scopes is what callers need. An object describes those that a flow offers.
  const asksForScopes = isList(scopes) || typeof scopes === 'string';
  const [name] = schemes.declareUnnamed(entry, readScheme(asksForScopes ? entry.holding(rest) : entry));
  return name === undefined ? [] : [[name, asksForScopes ? readScopeNames(entry.child('scopes', scopes)) : []]];
}

/** `{scheme: "sso", scopes: ["read"]}`, where the scheme is a declared one. */
function demandByReference(entry: Field, schemes: SchemeSet): Demand[] | undefined {
  const { scopes, ...rest } = isObject(entry.value) ? entry.value : {};
  const [key = '', another] = Object.keys(rest);
  const name = rest[key];
  const isReference = !another && /^(scheme|schemename|name)$/.test(fold(key)) && !schemes.named(key);
  if (!isReference || typeof name !== 'string' || !schemes.named(name)) return undefined;
  return [[name, readScopeNames(entry.child('scopes', scopes))]];
}

function readDemands(entry: Field, schemes: SchemeSet): Demand[] {
  const { value } = entry;
  if (isInlineScheme(entry, schemes)) return demandInline(entry, schemes);
  const referenced = demandByReference(entry, schemes);
  if (referenced) return referenced;
  if (!isObject(value)) return demandByName(entry, schemes);
  const isWrapped = Object.keys(value).length === 1 && 'schemes' in value;
  if (isWrapped && isList(value.schemes) && !schemes.named('schemes')) {
    entry.warn('Read as a list of schemes that are all needed together.');
    const items = entry.child('schemes', value.schemes).items();
    return items.flatMap((item) => demandByName(item, schemes));
  }
  const isCurrentShape = isWrapped && (isObject(value.schemes) || value.schemes === null);
  const members = (isCurrentShape ? entry.child('schemes', value.schemes) : entry).entries();
  return members.map(([name, scopes]) => {
    screenName(scopes, name);
    if (!schemes.named(name)) {
      // With anything but scopes beside it, an undeclared name is more likely a key such as `type`.
      // The name `schemes` could not be told from the 1.0 wrapper when the default form is read again.
      const hasScopes = name !== 'schemes' && (isList(scopes.value) || isObject(scopes.value) || !scopes.isPresent);
      if (hasScopes)
        scopes.warn(
          `Kept, but securitySchemes does not declare ${quote(name)}, so callers cannot tell how to meet it.`,
        );
      else scopes.refuse(UNDECLARED);
    }
    return [name, readScopeList(scopes)];
  });
}

/** One requirement for each way of choosing among the schemes that the demanded ones were split into. */
function alternativesOf(entry: Field, demands: Demand[], schemes: SchemeSet): SecurityRequirement[] {
  const choices = demands
    .map(([name, scopes]) => (schemes.named(name) ?? [name]).map((served): Demand => [served, scopes]))
    .filter((choice) => choice.length > 0);
  const count = choices.reduce((product, choice) => product * choice.length, 1);
  const growth = (count - 1) * JSON.stringify(demands).length;
  schemes.growth += growth;
  if (growth > 0 && schemes.growth > MAX_GROWTH) {
    entry.refuse('Its OAuth flows combine into too many alternatives. Declare one flow for each scheme.');
    return [];
  }
  let combinations: Demand[][] = [[]];
  for (const choice of choices) {
    if (choice.length === 1) for (const combination of combinations) combination.push(...choice);
    else combinations = combinations.flatMap((combination) => choice.map((demand) => [...combination, demand]));
  }
  return combinations.map(requirementOf);
}

function readList(field: Field, schemes: SchemeSet): SecurityRequirement[] {
  const requirements = field.items().flatMap((entry) => alternativesOf(entry, readDemands(entry, schemes), schemes));
  const isLoneNothing = !isList(field.value) && requirements.every((requirement) => !requirement.schemes);
  return isLoneNothing ? [] : uniqueBy(requirements, canonicalJson);
}

/** The same for two requirements that differ only in order. */
const meaningOf = ({ schemes = {} }: SecurityRequirement): string =>
  canonicalJson(mapValues(schemes, ({ list = [] }) => list.toSorted()));

/** Reads `securityRequirements` and the older `security` of a card or a skill. */
export function readRequirements(owner: Fields, schemes: SchemeSet): SecurityRequirement[] {
  const [currentField, olderField] = [owner.take('securityRequirements'), owner.take('security')];
  const [current, older] = [readList(currentField, schemes), readList(olderField, schemes)];
  if (currentField.isPresent && current.length === 0) currentField.adjust('Left out: it is empty.');
  else if (currentField.isPresent && canonicalJson(current) !== canonicalJson(currentField.value)) {
    currentField.adjust('Converted to the A2A 1.0 shape.');
  }
  if (current.length === 0) {
    if (olderField.isPresent)
      olderField.adjust(older.length > 0 ? 'Converted to securityRequirements.' : 'Left out: it is empty.');
    return older;
  }
  const stated = new Set(current.map(meaningOf));
  if (!older.every((requirement) => stated.has(meaningOf(requirement)))) {
    olderField.refuse(`Contradicts ${currentField.path}. Keep one of the two, or make them agree.`);
  } else if (olderField.isPresent) olderField.adjust('Already in securityRequirements.');
  return current;
}
