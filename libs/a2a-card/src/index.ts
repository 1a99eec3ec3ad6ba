export type {
  AgentCapabilities,
  AgentCard,
  AgentExtension,
  AgentInterface,
  AgentProvider,
  AgentSkill,
  OAuthFlow,
  OAuthFlows,
  SecurityRequirement,
  SecurityScheme,
  StoredCard,
} from './agent-card.js';
export { FLEET_EXTENSION } from './agent-card.js';
export { diffCards, type Change } from './diff.js';
export { digestOf } from './digest.js';
export { CardRefusal, type Finding } from './findings.js';
export { canonicalJson } from './json.js';
export { readCard } from './read/read-card.js';
export { MAX_NESTING } from './read/screen.js';
export { MAX_SKILLS } from './read/skills.js';
export { behindGateway, httpEndpointOf, type CardSecurity } from './serve/behind-gateway.js';
export { toForm, type CardForm, type ServedCard } from './serve/forms.js';
export { CROSS_APP_ACCESS, redact, withoutIdentity } from './serve/redact.js';
export { trustworthySignatures } from './signatures/jws.js';
export { checkPinnedKey, type PinnedKey } from './signatures/pinned-key.js';
export {
  checkPublisherSignature,
  checkSignature,
  type PayloadForm,
  type PublisherSignature,
} from './signatures/publisher.js';
export { serialize, signCard, type CardSignature, type SignedCard, type Signer } from './signatures/sign.js';
export { signAround, type Stretch, stretchOf } from './signatures/long-list.js';
export { verifyCard } from './signatures/verify.js';
export { risksOf } from './risks.js';
