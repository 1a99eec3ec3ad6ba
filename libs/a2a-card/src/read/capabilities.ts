import type { AgentCapabilities, AgentExtension, StoredCard } from '../agent-card.js';
import { isObject, withoutUndefined } from '../json.js';
import { Fields, fold, type Field } from './field.js';
import { screenParams } from './screen.js';
import { readFlag, readRaisedFlag, readText, readToken, unlessEmpty } from './values.js';

const FLAGS = ['streaming', 'pushNotifications', 'extendedAgentCard', 'stateTransitionHistory'];

function readParams(field: Field): AgentExtension['params'] {
  if (isObject(field.value)) {
    screenParams(field);
    return field.value;
  }
  if (field.isPresent) field.adjust('Left out: params must be an object.');
  return undefined;
}

function readExtension(entry: Field): AgentExtension[] {
  const fields = new Fields(entry);
  const isBareUri = typeof entry.value === 'string';
  if (isBareUri) entry.adjust('Read as the uri of an extension.');
  const uriField = isBareUri ? entry : fields.take('uri', 'url');
  const uri = readToken(uriField);
  const required = readRaisedFlag(fields.take('required'));
  if (uri === undefined) {
    if (required) uriField.refuse('Callers cannot support a required extension that has no uri. Add it.');
    else entry.adjust('Left out: an extension needs a uri.');
    return [];
  }
  const description = readText(fields.take('description'));
  const params = readParams(fields.take('params'));
  fields.finish();
  return [withoutUndefined({ uri, description, required, params })];
}

/** Turns `["streaming"]` into `{streaming: true}`. */
function flagsFromList(list: Field): Field {
  list.adjust('Read the list as flags that are true.');
  const flags: Record<string, true> = {};
  for (const item of list.items()) {
    const word = isObject(item.value) ? item.value.name : item.value;
    const flag = FLAGS.find((name) => typeof word === 'string' && fold(word) === fold(name));
    if (flag) flags[flag] = true;
    else item.adjust('Not served: it is not an A2A capability. Describe it as a skill.');
  }
  return list.holding(flags);
}

export function readCapabilities(card: Fields): { capabilities: AgentCapabilities; older: StoredCard['older'] } {
  const field = card.take('capabilities');
  if (!field.isPresent) field.adjust('Missing, so set to {}.');
  const fields = new Fields(!field.isPresent || isObject(field.value) ? field : flagsFromList(field));

  const olderExtended = card.take('supportsAuthenticatedExtendedCard', 'supportsExtendedAgentCard');
  if (olderExtended.isPresent) olderExtended.adjust('Stated as capabilities.extendedAgentCard instead.');
  const extensions = fields.take('extensions');
  const capabilities = withoutUndefined({
    streaming: readFlag(fields.take('streaming')),
    pushNotifications: readFlag(fields.take('pushNotifications')),
    extendedAgentCard:
      readFlag(fields.take('extendedAgentCard', 'supportsAuthenticatedExtendedCard')) ?? readFlag(olderExtended),
    extensions: unlessEmpty(extensions, extensions.items().flatMap(readExtension)),
  });

  const history = fields.take('stateTransitionHistory');
  const stateTransitionHistory = readFlag(history);
  if (stateTransitionHistory !== undefined)
    history.adjust('Served in the default form only: A2A 1.0 does not have it.');
  fields.finish();
  return { capabilities, older: withoutUndefined({ stateTransitionHistory }) };
}
