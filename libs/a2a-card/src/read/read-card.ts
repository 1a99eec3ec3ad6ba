import type { AgentCard, AgentProvider, StoredCard } from '../agent-card.js';
import { CardRefusal, Report, WHOLE_CARD, type Finding } from '../findings.js';
import { isObject, nonEmpty, withoutUndefined } from '../json.js';
import { readCapabilities } from './capabilities.js';
import { Field, Fields } from './field.js';
import { readInterfaces } from './interfaces.js';
import { screen } from './screen.js';
import { readAuthentication } from './security/authentication.js';
import { readRequirements } from './security/requirements.js';
import { readSchemes } from './security/scheme-set.js';
import { readSkills } from './skills.js';
import { unwrap } from './unwrap.js';
import { readLink, urlFault } from './urls.js';
import { fillIn, readText, readTexts } from './values.js';

function openCard(input: unknown, report: Report): Fields {
  const { card, envelopes } = unwrap(input);
  if (!isObject(card)) {
    throw new CardRefusal([
      { path: WHOLE_CARD, message: 'A card is a JSON object. Send one with a name and an endpoint.' },
    ]);
  }
  const screened = (value: unknown) => {
    const root = new Field(value, '', report);
    return new Fields(root.holding(screen(root)));
  };
  for (const { key, siblings } of envelopes) {
    report.adjustments.add(key, 'Read the card inside this field.');
    screened(siblings).finish('it is outside the card');
  }
  return screened(card);
}

function readName(field: Field): string {
  const name = readText(field);
  if (name === undefined) field.refuse('The card has no name. Add one, as text.');
  return name ?? '';
}

function readProvider(field: Field): AgentProvider | undefined {
  if (!field.isPresent) return undefined;
  const fields = new Fields(field);
  const organization = readText(fields.take('organization', 'organisation', 'name'));
  const url = readLink(fields.take('url', 'website'));
  fields.finish();
  if (organization && url) return { organization, url };
  field.adjust('Left out: a provider needs both an organization and an http(s) url.');
  return undefined;
}

const readModes = (field: Field): string[] => nonEmpty(readTexts(field)) ?? [fillIn(field, 'text/plain')];
const readTextOr = (field: Field, fallback: string): string => readText(field) ?? fillIn(field, fallback);

/** Converts a card of any A2A version, field by field, into the normal form. Throws only `CardRefusal`. */
export function readCard(input: unknown): { stored: StoredCard; adjustments: Finding[] } {
  const report = new Report();
  const fields = openCard(input, report);

  const name = readName(fields.take('name'));
  const supportedInterfaces = readInterfaces(fields);
  report.baseUrl = supportedInterfaces.find(({ url }) => !urlFault(url))?.url;
  const { capabilities, older } = readCapabilities(fields);
  const schemes = readSchemes(fields.take('securitySchemes'));
  const readStated = () => readRequirements(fields, schemes);
  const requirements = readAuthentication(fields.take('authentication'), schemes, readStated);
  // A skill's requirements may declare schemes too.
  const skills = readSkills(fields, schemes);
  const card: AgentCard = withoutUndefined({
    name,
    description: readTextOr(fields.take('description'), name),
    version: readTextOr(fields.take('version'), '0.0.0'),
    supportedInterfaces,
    provider: readProvider(fields.take('provider')),
    documentationUrl: readLink(fields.take('documentationUrl')),
    iconUrl: readLink(fields.take('iconUrl')),
    capabilities,
    securitySchemes: schemes.toJson(),
    securityRequirements: nonEmpty(requirements),
    defaultInputModes: readModes(fields.take('defaultInputModes')),
    defaultOutputModes: readModes(fields.take('defaultOutputModes')),
    skills,
  });

  const signatures = fields.take('signatures');
  if (signatures.isPresent)
    signatures.adjust("Kept with the original only: the served card carries the tenant's signature.");
  fields.finish();

  if (report.errors.count > 0) throw new CardRefusal(report.errors.toArray());
  return { stored: { card, older }, adjustments: [...report.warnings.toArray(), ...report.adjustments.toArray()] };
}
