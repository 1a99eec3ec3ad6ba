export { agentCard } from './agent-card.js';
export { agentList } from './agent-list.js';
export { fleetCard } from './fleet-card.js';
