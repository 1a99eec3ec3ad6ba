export { cleanUp as default } from './processes.js';
