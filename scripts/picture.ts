// `npm run picture`: the README's picture of the console.
import { launchChromium, logIn, typeSql } from '../test/support/browser.ts';
import { loadFlights } from './flights.ts';
import { LocalCluster } from './local-cluster.ts';

const QUERY = `SELECT a.state, count(*) AS flights, round(avg(f.delay), 1) AS mean_delay
FROM flights f JOIN airports a ON a.iata = f.origin
GROUP BY a.state ORDER BY flights DESC LIMIT 10`;

const cluster = new LocalCluster(2);
await loadFlights(cluster);
const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1280, height: 400 } });
await page.goto(`${cluster.console.address}#sql`);
await logIn(page, cluster.console.user, cluster.console.password);
await typeSql(page, QUERY);
// The first run warms the nodes.
for (const [button, panel] of [
  ['Run', 'Result'],
  ['Analyze', 'Plan'],
]) {
  await page.getByRole('button', { name: button }).click();
  await page.getByRole('region', { name: panel }).waitFor();
}
await page.screenshot({ path: 'docs/reference/console.png', fullPage: true });
await browser.close();
