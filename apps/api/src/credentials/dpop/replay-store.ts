export interface Claim {
  /** False when the proof was used before. */
  first: boolean;
  /** When the store last began empty, in ms. It knows nothing of proofs used before then. */
  epoch: number;
}

/** Remembers used proofs. Looking and remembering are one atomic step. */
export abstract class ReplayStore {
  abstract claim(replayId: string, keepUntilMs: number): Claim | Promise<Claim>;
}
