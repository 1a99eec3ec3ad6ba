const NAME = 'fleetcard_request_duration_seconds';
const BOUNDS = [0.0001, 0.0005, 0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, Infinity];

interface Series {
  method: string;
  status: number;
  sum: number;
  /** One count for each bound, not cumulative. */
  counts: number[];
}

function samplesOf(route: string, { method, status, sum, counts }: Series) {
  const labels = { method, route, status };
  let count = 0;
  const buckets = BOUNDS.map((bound, place) => ({
    metricName: `${NAME}_bucket`,
    labels: { le: bound === Infinity ? '+Inf' : bound, ...labels },
    value: (count += counts[place] ?? 0),
  }));
  return [
    ...buckets,
    { metricName: `${NAME}_sum`, labels, value: sum },
    { metricName: `${NAME}_count`, labels, value: count },
  ];
}

/** A histogram for prom-client's registry. Its own hashes the labels of every observation, at 5% of a warm read. */
export class RequestDurations {
  readonly name = NAME;
  private readonly byRoute = new Map<string, Series[]>();

  observe(method: string, route: string, status: number, seconds: number): void {
    let known = this.byRoute.get(route);
    if (!known) this.byRoute.set(route, (known = []));
    let series = known.find((one) => one.status === status && one.method === method);
    if (!series) known.push((series = { method, status, sum: 0, counts: BOUNDS.map(() => 0) }));

    const place = BOUNDS.findIndex((bound) => seconds <= bound);
    series.counts[place] = (series.counts[place] ?? 0) + 1;
    series.sum += seconds;
  }

  get() {
    const values = [...this.byRoute].flatMap(([route, known]) => known.flatMap((series) => samplesOf(route, series)));
    return { name: NAME, help: 'Requests and how long they took', type: 'histogram', values };
  }
}
