// scripts/flights.ts
var FLIGHTS = "node_modules/vega-datasets/data/flights-3m.parquet";
var AIRPORTS = "node_modules/vega-datasets/data/airports.csv";
var STAR_JOIN = `SELECT a.state, count(*) AS flights, sum(f.delay) AS total_delay,
       count(DISTINCT f.destination) AS destinations
FROM flights f JOIN airports a ON a.iata = f.origin
GROUP BY a.state
ORDER BY flights DESC
LIMIT 10`;
async function loadFlights(cluster) {
  await cluster.run("load", "flights", FLIGHTS, "--create");
  await cluster.run("load", "airports", AIRPORTS, "--create", "--shard", "all");
}

// scripts/local-cluster.ts
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";
var COMMAND = "dist/colonnade.js";
var LocalCluster = class {
  url = "";
  nodes = [];
  #directory;
  #size;
  #child;
  /** A given directory is kept, and any other removed. */
  constructor(size, directory) {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
      process.on(signal, () => process.exit(128 + constants.signals[signal]));
    }
    this.#size = size;
    this.#directory = directory ?? mkdtempSync(join(tmpdir(), "colonnade-"));
    process.on("exit", () => {
      this.#child?.kill();
      if (runWhole("local", "down", this.#directory) === void 0) process.exitCode = 1;
      else if (directory === void 0) rmSync(this.#directory, { recursive: true, force: true });
    });
    this.#up();
  }
  /** Starts every node again, with these settings. */
  restart(...settings) {
    mustRun("local", "down", this.#directory);
    for (const { dir } of this.nodes) for (const setting of settings) mustRun("set", setting, dir);
    this.#up();
  }
  /** Runs the command on the cluster, at this process's terminal. If it fails it has said why, and this process ends. */
  async run(...args) {
    const env = { ...process.env, COLONNADE_URL: this.url };
    this.#child = spawn(process.execPath, [COMMAND, ...args], { env, stdio: "inherit" });
    const [status] = await once(this.#child, "exit");
    if (status !== 0) process.exit(1);
  }
  #up() {
    const started = JSON.parse(
      mustRun("local", "up", this.#directory, "--nodes", `${this.#size}`, "--port", "0", "--json")
    );
    this.url = started.url;
    this.nodes = started.nodes;
  }
};
function runWhole(...args) {
  const options = { detached: true, encoding: "utf8" };
  const { status, stdout, stderr } = spawnSync(process.execPath, [COMMAND, ...args], options);
  if (status === 0) return stdout;
  process.stderr.write(stderr);
  return void 0;
}
function mustRun(...args) {
  return runWhole(...args) ?? process.exit(1);
}

export {
  FLIGHTS,
  AIRPORTS,
  STAR_JOIN,
  loadFlights,
  LocalCluster
};
//# sourceMappingURL=chunk-ZMJV3F62.js.map
