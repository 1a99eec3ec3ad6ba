import type { IncomingMessage } from 'node:http';
import { Injectable } from '@nestjs/common';
import { Challenges } from '../credentials/challenges.js';
import { Settings } from '../platform/config/settings.js';
import type { Call } from '../platform/http/direct-routes.js';
import type { PreparedAnswer } from '../platform/http/prepared-answer.js';
import { ClientAddresses } from '../platform/limits/client-addresses.js';
import { RateLimits } from '../platform/limits/rate-limits.js';
import { andThen, type Soon } from '../platform/soon.js';
import { AgentCards } from './agent-cards.js';
import { cardAsked } from './request-headers.js';

/** Anonymous access to an agent's own card, on Fleetcard's host or on the agent's. */
@Injectable()
export class Keyless {
  constructor(
    private readonly cards: AgentCards,
    private readonly challenges: Challenges,
    private readonly limits: RateLimits,
    private readonly addresses: ClientAddresses,
    private readonly settings: Settings,
  ) {}

  admit(request: IncomingMessage): Soon<void> {
    if (!this.settings.keylessEnabled) throw this.challenges.credentialRequired();
    return andThen(this.limits.keyless.take(this.addresses.of(request)), () => this.limits.keylessGlobal.take('all'));
  }

  card(call: Call): Soon<PreparedAnswer> {
    const { tenantId = '', slug = '' } = call.params;
    const card = andThen(this.admit(call.request), () =>
      this.cards.find(undefined, tenantId, slug, cardAsked(call), 'bare'),
    );
    return andThen(card, (answer) => {
      if (!answer) throw this.challenges.credentialRequired();
      return answer;
    });
  }
}
