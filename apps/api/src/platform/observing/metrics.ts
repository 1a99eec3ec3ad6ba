import { Injectable } from '@nestjs/common';
import { collectDefaultMetrics, Counter, Gauge, Registry } from 'prom-client';

type Sample = [labels: Record<string, string>, value: number];

/** Label values must come from fixed sets: never an id, a slug or anything else that a caller chooses. */
@Injectable()
export class Metrics {
  readonly registry = new Registry();

  constructor() {
    collectDefaultMetrics({ register: this.registry });
  }

  counter<Label extends string>(name: string, help: string, labelNames: Label[]): Counter<Label> {
    return new Counter({ name: `fleetcard_${name}`, help, labelNames, registers: [this.registry] });
  }

  /** A metric whose values are read at each scrape. One whose source is down is left empty. */
  sampled(
    kind: 'counter' | 'gauge',
    name: string,
    help: string,
    labelNames: string[],
    read: () => Sample[] | Promise<Sample[]>,
  ): void {
    const options = {
      name: `fleetcard_${name}`,
      help,
      labelNames,
      registers: [this.registry],
      async collect() {
        const samples = await Promise.resolve(read()).catch(() => []);
        metric.reset();
        // Resetting leaves a zero in a metric without labels, which would pass for a reading.
        metric.remove({});
        for (const [labels, value] of samples) metric.inc(labels, value);
      },
    };
    const metric = kind === 'counter' ? new Counter(options) : new Gauge(options);
  }
}
