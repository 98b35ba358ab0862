import {
  LocalCluster,
  STAR_JOIN,
  loadFlights
} from "./chunk-ZMJV3F62.js";
import "./chunk-PZ5AY32C.js";

// scripts/demo.ts
var say = (text) => console.log(`
${text}`);
say("Starting a coordinator and two data nodes.");
var cluster = new LocalCluster(2);
await cluster.run("node", "list");
say("Loading 3 million flights, sharded over the data nodes, and their airports, mirrored on each.");
await loadFlights(cluster);
say(`A star join:

${STAR_JOIN};
`);
await cluster.run("sql", "--timing", "-c", STAR_JOIN);
say("Its plan, with what each node did:\n");
await cluster.run("sql", "-c", `EXPLAIN ANALYZE ${STAR_JOIN}`);
if (process.stdin.isTTY) {
  say("The shell is yours: try \\d flights. Leaving it stops the cluster and removes its data.");
  await cluster.run("sql");
}
say("Stopping the cluster.");
//# sourceMappingURL=demo.js.map
