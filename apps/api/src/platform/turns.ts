/** Runs the work of each key one piece at a time, in order. A key without work takes no memory. */
export class Turns {
  private readonly lastOf = new Map<string, Promise<unknown>>();

  take<T>(key: string, work: () => Promise<T>): Promise<T> {
    const turn = (this.lastOf.get(key) ?? Promise.resolve()).then(work);
    const leave = () => this.lastOf.get(key) === done && this.lastOf.delete(key);
    const done: Promise<unknown> = turn.then(leave, leave);
    this.lastOf.set(key, done);
    return turn;
  }
}
