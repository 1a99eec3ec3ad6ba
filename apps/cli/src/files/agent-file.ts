// The one reader of card files, for `lint`, `apply`, `agents put` and `agents diff`.
import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { Failure } from '../failure.js';
import { type Document, isObject, parseJson } from './json.js';
import { MIB, nameOf, readText, tooLarge } from './text.js';

/** The body of a request to publish. The card stays text, because the server keeps it exactly as it was sent. */
export interface AgentFile {
  name: string;
  card?: Document;
  /** Every other member, known or not: the server refuses a misspelt one. */
  settings: Record<string, unknown>;
}

const ENDPOINT_FIELDS = ['url', 'supportedInterfaces', 'supported_interfaces'];

export const isEnvelope = (value: unknown): value is { card: unknown; signature: string } & Record<string, unknown> =>
  isObject(value) && 'card' in value && typeof value.signature === 'string' && !('name' in value);

const holdsSettings = (value: Record<string, unknown>): boolean =>
  ('card' in value || 'sourceUrl' in value) && !ENDPOINT_FIELDS.some((field) => field in value) && !isEnvelope(value);

async function readDocument(file: string): Promise<Document> {
  const text = await readText(file);
  const isJson = !/\.ya?ml$/i.test(file) && (/\.json$/i.test(file) || /^\s*[{[]/.test(text));
  return isJson ? parseJson(text, nameOf(file)) : (await import('./yaml.js')).parseYaml(text, nameOf(file));
}

function cardMember({ json }: Document, value: unknown): Document | undefined {
  const tree = parseTree(json);
  const node = tree && findNodeAtLocation(tree, ['card']);
  return node && { value, json: json.slice(node.offset, node.offset + node.length) };
}

export async function readAgentFile(file: string): Promise<AgentFile> {
  const name = nameOf(file);
  const document = await readDocument(file);
  const { value } = document;
  if (isObject(value) && holdsSettings(value)) {
    const { card, ...settings } = value;
    return { name, card: cardMember(document, card), settings };
  }
  const misplaced = isObject(value) && ['a2aVisibility', 'publicCard'].find((setting) => setting in value);
  if (misplaced)
    throw new Failure(
      'invalid_request',
      `${name} has the setting ${misplaced} inside the card. Write {"card": {…}, "${misplaced}": …}.`,
    );
  return { name, card: document, settings: {} };
}

export function bodyOf({ name, card, settings }: AgentFile): string {
  const rest = JSON.stringify(settings);
  const body = card ? `{"card":${card.json.trim()}${rest === '{}' ? '}' : `,${rest.slice(1)}`}` : rest;
  if (Buffer.byteLength(body) > MIB) throw tooLarge(`The request to publish ${name}`, MIB);
  return body;
}
