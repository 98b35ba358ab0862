// United States flights from the first half of 2001, and their airports.
import type { LocalCluster } from './local-cluster.ts';

export const FLIGHTS = 'node_modules/vega-datasets/data/flights-3m.parquet';
export const AIRPORTS = 'node_modules/vega-datasets/data/airports.csv';

export const STAR_JOIN = `SELECT a.state, count(*) AS flights, sum(f.delay) AS total_delay,
       count(DISTINCT f.destination) AS destinations
FROM flights f JOIN airports a ON a.iata = f.origin
GROUP BY a.state
ORDER BY flights DESC
LIMIT 10`;

export async function loadFlights(cluster: LocalCluster): Promise<void> {
  await cluster.run('load', 'flights', FLIGHTS, '--create');
  await cluster.run('load', 'airports', AIRPORTS, '--create', '--shard', 'all');
}
