import type { AgentSkill } from '../agent-card.js';
import { quote } from '../findings.js';
import { canonicalJson, isObject, nonEmpty, withoutUndefined } from '../json.js';
import { Fields, type Field } from './field.js';
import { readRequirements } from './security/requirements.js';
import type { SchemeSet } from './security/scheme-set.js';
import { UniqueNames } from './unique-names.js';
import { fillIn, readText, readTexts, unlessEmpty } from './values.js';

export const MAX_SKILLS = 1000;
const MAX_DERIVED_ID_LENGTH = 64;

function idFrom(text: string): string {
  const words = text
    .slice(0, MAX_DERIVED_ID_LENGTH)
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}_]+/gu);
  return words?.join('-') ?? 'skill';
}

/** Skills come as a list, or as an object keyed by id. */
function skillEntries(skills: Field): Field[] {
  const { value } = skills;
  if (!isObject(value) || typeof (value.id ?? value.name) === 'string') return skills.items();
  skills.adjust('Read the object as a list of skills, with its keys as their ids.');
  return skills.entries().map(([id, entry]) => {
    return entry.holding(isObject(entry.value) ? { id, ...entry.value } : { id, description: entry.value });
  });
}

function skillFields(entry: Field): Fields {
  if (isObject(entry.value)) return new Fields(entry);
  entry.adjust('Read as the name of a skill.');
  return new Fields(entry.holding({ name: entry.value }));
}

function readTags(field: Field): string[] {
  if (typeof field.value !== 'string') return readTexts(field);
  field.adjust('Read as a list, split at commas.');
  return field.value
    .split(',')
    .map((tag) => tag.trim())
    .filter(Boolean);
}

function readExample(item: Field): string[] | string {
  if (typeof item.value !== 'object') return readText(item) ?? [];
  item.adjust('Written as JSON text, since an example is text.');
  return canonicalJson(item.value);
}

function readSkill(
  fields: Fields,
  claimId: (wanted: string) => string,
  writtenId: string | undefined,
  schemes: SchemeSet,
): AgentSkill {
  const [name, description, tags] = [fields.take('name'), fields.take('description'), fields.take('tags')];
  const [examples, inputModes, outputModes] = [
    fields.take('examples'),
    fields.take('inputModes'),
    fields.take('outputModes'),
  ];
  const writtenName = readText(name);
  const writtenDescription = readText(description);

  const id = claimId(writtenId ?? idFrom(writtenName ?? writtenDescription ?? ''));
  if (writtenId === undefined) fillIn(fields.take('id'), id);
  else if (id !== writtenId) fields.take('id').adjust(`An earlier skill has this id, so set to ${quote(id)}.`);

  const skill = withoutUndefined({
    id,
    name: writtenName ?? fillIn(name, id),
    description: writtenDescription ?? fillIn(description, writtenName ?? id),
    tags: nonEmpty(readTags(tags)) ?? [fillIn(tags, id)],
    examples: unlessEmpty(examples, examples.items().flatMap(readExample)),
    inputModes: unlessEmpty(inputModes, readTexts(inputModes)),
    outputModes: unlessEmpty(outputModes, readTexts(outputModes)),
    securityRequirements: nonEmpty(readRequirements(fields, schemes)),
  });
  fields.finish();
  return skill;
}

export function readSkills(card: Fields, schemes: SchemeSet): AgentSkill[] {
  const field = card.take('skills');
  if (!field.isPresent) field.adjust('Missing, so set to [].');
  const entries = skillEntries(field);
  if (entries.length > MAX_SKILLS) {
    field.refuse(`Has ${entries.length} skills, and the limit is ${MAX_SKILLS}. Split the agent or merge skills.`);
  }
  const skills = entries.slice(0, MAX_SKILLS).map(skillFields);
  const writtenIds = skills.map((fields) => readText(fields.take('id')));

  // The first skill that was written with an id keeps it, whatever is derived for the skills before it.
  const unclaimed = new Set(writtenIds.filter((id) => id !== undefined));
  const names = new UniqueNames(unclaimed);
  return skills.map((fields, index) => {
    const writtenId = writtenIds[index];
    const claimId = (wanted: string) =>
      wanted === writtenId && unclaimed.delete(wanted) ? wanted : names.claim(wanted);
    return readSkill(fields, claimId, writtenId, schemes);
  });
}
