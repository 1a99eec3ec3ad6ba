import { agentCard, cardDigests } from './agent-card.js';
import { agentList } from './agent-list.js';
import { fleetCard } from './fleet-card.js';
import { joined } from './joined.js';

const RENDERERS = { agentCard, cardDigests, agentList, fleetCard, joined };
type Renderers = typeof RENDERERS;
type Name = keyof Renderers;

export type TaskGiving<R> = {
  [N in Name]: Awaited<ReturnType<Renderers[N]>> extends R ? { name: N; input: Parameters<Renderers[N]>[0] } : never;
}[Name];

export type Task = TaskGiving<unknown>;

export const render = ({ name, input }: Task): unknown => RENDERERS[name](input as never);
