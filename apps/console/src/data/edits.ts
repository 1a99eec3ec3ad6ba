/** Only what differs is sent, so a form cannot undo someone else's change to a field that it left alone. */
export const editsTo = <T extends object>(held: NoInfer<T>, wanted: T): Partial<T> =>
  Object.fromEntries(
    Object.entries(wanted).filter(
      ([name, value]) => value !== undefined && JSON.stringify(value) !== JSON.stringify(held[name as keyof T]),
    ),
  ) as Partial<T>;
