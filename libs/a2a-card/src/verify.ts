// What a client needs of this library. It uses none of Node's modules, so it also runs in a browser.
export type { AgentCard } from './agent-card.js';
export { FLEET_EXTENSION } from './agent-card.js';
export { verifyCard } from './signatures/verify.js';
