/** A value that is nearly always at hand. Awaiting each one would be a tenth of the cost of a warm read. */
export type Soon<T> = T | Promise<T>;

/** Goes on at once if the value is there, and otherwise when it arrives. */
export const andThen = <T, U>(value: Soon<T>, next: (value: T) => Soon<U>): Soon<U> =>
  value instanceof Promise ? value.then(next) : next(value);
