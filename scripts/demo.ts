// `npm start`
import { loadFlights, STAR_JOIN } from './flights.ts';
import { LocalCluster } from './local-cluster.ts';

const say = (text: string): void => console.log(`\n${text}`);

say('Starting a coordinator and two data nodes.');
const cluster = new LocalCluster(2);
await cluster.run('node', 'list');

say('Loading 3 million flights, sharded over the data nodes, and their airports, mirrored on each.');
await loadFlights(cluster);

say(`A star join:\n\n${STAR_JOIN};\n`);
await cluster.run('sql', '--timing', '-c', STAR_JOIN);

say('Its plan, with what each node did:\n');
await cluster.run('sql', '-c', `EXPLAIN ANALYZE ${STAR_JOIN}`);

const { address, user, password } = cluster.console;
say(
  `The web console, for as long as the cluster runs: ${address}\nThe user is ${user}, and the password is ${password}`,
);
if (process.stdin.isTTY) {
  say('The shell is yours: try \\d flights. Leaving it stops the cluster and removes its data.');
  await cluster.run('sql');
}
say('Stopping the cluster.');
