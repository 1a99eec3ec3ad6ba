import { afterAll } from '@jest/globals';
import { cleanUp } from './processes.js';

// The A2A SDK logs every signature that it passes over.
console.debug = () => {};

afterAll(cleanUp);
