import {
  ECHO,
  SERVER_OPTIONS
} from "./chunk-DI43ALGN.js";
import "./chunk-PZ5AY32C.js";

// scripts/bench/bare-server.ts
import { Server, ServerCredentials } from "@grpc/grpc-js";
var echo = (call, reply) => reply(null, call.request);
var server = new Server(SERVER_OPTIONS);
server.addService({ echo: ECHO }, { echo });
server.bindAsync("127.0.0.1:0", ServerCredentials.createInsecure(), (error, port) => {
  if (error) throw error;
  process.send?.(port);
});
process.on("disconnect", () => process.exit());
//# sourceMappingURL=bare-server.js.map
