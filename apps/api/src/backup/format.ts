// A backup is gzipped JSON Lines: a header, then batches of rows with parents before children, then an end mark.

export const FORMAT = 'fleetcard-backup';

export interface Header {
  format: typeof FORMAT;
  createdAt: string;
  /** The schema that the rows fit. */
  migrations: string[];
}

export type Line = Header | { table: string; rows: object[] } | { end: true };

/** Rows for each table. */
export type Counts = Record<string, number>;
