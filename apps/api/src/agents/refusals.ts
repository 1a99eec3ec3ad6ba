import { CardRefusal } from '#a2a-card';
import { fieldProblem } from '../platform/errors/problem.js';

/** Runs one of the card library's readers, and turns its refusal into a 422. */
export async function readOrRefuse<T>(code: 'invalid_card' | 'invalid_key', read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    throw error instanceof CardRefusal ? fieldProblem(code, error.errors) : error;
  }
}
