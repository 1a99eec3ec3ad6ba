export type ProofFault =
  | 'multiple'
  | 'malformed'
  | 'header'
  | 'algorithm'
  | 'key'
  | 'claims'
  | 'method'
  | 'url'
  | 'clock'
  | 'token_hash'
  | 'key_binding'
  | 'signature';

/** RFC 6750 section 3: an `error_description` is printable ASCII without quotes and backslashes. */
const UNSAFE_IN_CHALLENGE = /[^\x20\x21\x23-\x5b\x5d-\x7e]/g;
const MAX_MESSAGE_LENGTH = 600;

/** Its message can go into a `WWW-Authenticate` header as it is. */
export class ProofError extends Error {
  override readonly name = 'ProofError';

  constructor(
    readonly reason: ProofFault,
    message: string,
  ) {
    super(message.slice(0, MAX_MESSAGE_LENGTH).replace(UNSAFE_IN_CHALLENGE, '?'));
  }
}
