import { isDeepStrictEqual } from 'node:util';

/** The settings that were given and differ from the current ones. */
export function realEdits<T extends object>(current: NoInfer<T>, wanted: T): Partial<T> {
  const differing = Object.entries(wanted).filter(
    ([name, value]) => value !== undefined && !isDeepStrictEqual(value, current[name as keyof T]),
  );
  return Object.fromEntries(differing) as Partial<T>;
}
