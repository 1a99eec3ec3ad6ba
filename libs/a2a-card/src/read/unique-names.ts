/** Hands out names that collide neither with each other nor with the reserved ones. */
export class UniqueNames {
  private readonly used: Set<string>;
  // Resuming from the last suffix keeps a thousand equal names linear.
  private readonly lastSuffix = new Map<string, number>();

  constructor(reserved: Iterable<string>) {
    this.used = new Set(reserved);
  }

  claim(wanted: string): string {
    let name = wanted;
    let suffix = this.lastSuffix.get(wanted) ?? 1;
    while (this.used.has(name)) name = `${wanted}-${++suffix}`;
    this.lastSuffix.set(wanted, suffix);
    this.used.add(name);
    return name;
  }
}
