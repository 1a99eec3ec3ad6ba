import { labelOfScheme, typeOfScheme, type SecurityScheme } from '../../agent-card.js';
import { quote } from '../../findings.js';
import { canonicalJson, isList, isObject } from '../../json.js';
import { fold, type Field } from '../field.js';
import { screenName } from '../screen.js';
import { UniqueNames } from '../unique-names.js';
import { unlessEmpty } from '../values.js';
import { readScheme } from './scheme.js';

/** The card's security schemes, and what became of each name that the publisher wrote. */
export class SchemeSet {
  private readonly schemes = new Map<string, SecurityScheme>();
  private readonly servedNames = new Map<string, string[]>();
  private readonly namesByKind = new Map<string, string[]>();
  private readonly namesByContent = new Map<string, string[]>();
  private readonly names: UniqueNames;
  /** Characters that the card's requirements have gained from schemes being split. */
  growth = 0;

  constructor(writtenNames: string[]) {
    this.names = new UniqueNames(writtenNames);
  }

  /** Declares the schemes that one written scheme became. The first keeps the name. */
  declare(source: Field, name: string, schemes: SecurityScheme[]): string[] {
    const served = schemes.map((scheme, index) => {
      const flow = Object.keys(scheme.oauth2SecurityScheme?.flows ?? {}).join();
      const servedName = index === 0 ? name : this.names.claim(`${name}-${flow}`);
      if (index > 0)
        source.warn(`A 1.0 scheme holds one flow, so ${flow} became the alternative scheme ${quote(servedName)}.`);
      this.schemes.set(servedName, scheme);
      for (const kind of new Set([fold(labelOfScheme(scheme)), fold(typeOfScheme(scheme))])) {
        const names = this.namesByKind.get(kind) ?? [];
        this.namesByKind.set(kind, names);
        names.push(servedName);
      }
      return servedName;
    });
    this.servedNames.set(name, served);
    this.namesByContent.set(canonicalJson(schemes), served);
    return served;
  }

  declareUnnamed(source: Field, schemes: SecurityScheme[]): string[] {
    const [first] = schemes;
    if (!first) return [];
    const twin = this.namesByContent.get(canonicalJson(schemes));
    if (twin) return twin;
    const name = this.names.claim(labelOfScheme(first));
    screenName(source, name);
    return this.declare(source, name, schemes);
  }

  /** The alternatives that stand for a written name: none if it meant no authentication, undefined if it is unknown. */
  named(name: string): string[] | undefined {
    return this.servedNames.get(name);
  }

  /** The schemes of a type such as `apiKey`, or of an HTTP scheme such as `bearer`. */
  ofKind(kind: string): string[] | undefined {
    return this.namesByKind.get(fold(kind));
  }

  toJson(): Record<string, SecurityScheme> | undefined {
    return this.schemes.size > 0 ? Object.fromEntries(this.schemes) : undefined;
  }
}

export function readSchemes(field: Field): SchemeSet {
  const entries = field.entries();
  const set = new SchemeSet(entries.map(([name]) => name));
  if (isList(field.value)) {
    for (const item of unlessEmpty(field, field.items()) ?? []) {
      const [name] = set.declareUnnamed(item, readScheme(item));
      if (name) item.adjust(`Named ${quote(name)}, since schemes are looked up by name.`);
    }
  } else if (isObject(field.value)) {
    for (const [name, entry] of unlessEmpty(field, entries) ?? []) {
      screenName(entry, name);
      if (entry.isPresent) set.declare(entry, name, readScheme(entry));
      else entry.warn('Left out: it is null.');
    }
  } else if (field.isPresent) field.refuse("Write an object that maps each scheme's name to the scheme.");
  return set;
}
