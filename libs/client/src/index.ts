export type { AgentCard } from '#a2a-card/verify';
export { type Answer, Connection, type ConnectionOptions } from './connection.js';
export { type FieldError, FleetcardError, refusalOf, VerificationError } from './errors.js';
export {
  type AgentSummary,
  Fleetcard,
  type FleetcardOptions,
  type VerifiedCard,
  type VerifiedFleet,
} from './fleetcard.js';
export type { Input, Item, ListRoute, Output, Route } from './routes.js';
export { checkFleetMac, type SignedCard, verifyBareCard, verifyEnvelope, verifyFleetCard } from './verification.js';
