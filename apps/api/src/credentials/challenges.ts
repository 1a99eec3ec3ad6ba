import { Injectable } from '@nestjs/common';
import { PROOF_ALGORITHMS } from '#dpop';
import { RESOURCE_METADATA_PATH } from '../platform/access/oauth-paths.js';
import { Settings } from '../platform/config/settings.js';
import { Problem } from '../platform/errors/problem.js';

export type Scheme = 'Bearer' | 'DPoP';

/** Refusals with their `WWW-Authenticate`: both schemes, and the error on the one used (RFC 9449 section 7.2). */
@Injectable()
export class Challenges {
  private readonly parameters: Record<Scheme, string>;

  constructor({ publicUrl }: Settings) {
    const metadata = `resource_metadata="${publicUrl}${RESOURCE_METADATA_PATH}"`;
    this.parameters = {
      Bearer: `realm="fleetcard", ${metadata}`,
      DPoP: `algs="${PROOF_ALGORITHMS.join(' ')}", ${metadata}`,
    };
  }

  /** Also the answer for an agent that is hidden from anonymous callers, or missing. */
  credentialRequired(): Problem {
    const detail =
      'Send an API key as "Authorization: Bearer", or an access token as "Authorization: DPoP" with a proof.';
    return new Problem('credential_required', detail, { headers: this.headers({}) });
  }

  /** `description` goes into a header: it must be ASCII without quotes or backslashes. */
  refuse(scheme: Scheme, error: 'invalid_token' | 'invalid_dpop_proof', description: string): Problem {
    const headers = this.headers({ [scheme]: `error="${error}", error_description="${description}", ` });
    return new Problem(error, description, { headers });
  }

  insufficientScope(scheme: Scheme, scope: string): Problem {
    const detail =
      scope === 'operator'
        ? 'This route needs the operator key.'
        : `This route needs a tenant's credential with the scope ${scope}.`;
    const headers = this.headers({ [scheme]: `error="insufficient_scope", scope="${scope}", ` });
    return new Problem('insufficient_scope', detail, { headers });
  }

  private headers(errors: Partial<Record<Scheme, string>>): Record<string, string> {
    const order: Scheme[] = errors.DPoP ? ['DPoP', 'Bearer'] : ['Bearer', 'DPoP'];
    const challenges = order.map((scheme) => `${scheme} ${errors[scheme] ?? ''}${this.parameters[scheme]}`);
    return { 'www-authenticate': challenges.join(', ') };
  }
}
