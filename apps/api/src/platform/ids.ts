import { monotonicFactory } from 'ulid';

const nextUlid = monotonicFactory();

export const newId = (prefix: 'ten' | 'agt' | 'key' | 'cli' | 'sec' | 'pub' | 'apr' | 'whk' | 'dlv' | 'evt'): string =>
  `${prefix}_${nextUlid()}`;
