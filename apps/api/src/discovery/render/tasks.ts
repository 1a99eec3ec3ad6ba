import type { EncodedJson } from '../../platform/http/encoded-json.js';
import type { Soon } from '../../platform/soon.js';
import { agentCard } from './agent-card.js';
import { agentList } from './agent-list.js';
import { fleetCard } from './fleet-card.js';
import { joined } from './joined.js';

const RENDERERS = { agentCard, agentList, fleetCard, joined };
type Renderers = typeof RENDERERS;

export type Task = {
  [Name in keyof Renderers]: { name: Name; input: Parameters<Renderers[Name]>[0] };
}[keyof Renderers];

export const render = ({ name, input }: Task): Soon<EncodedJson> => RENDERERS[name](input as never);
