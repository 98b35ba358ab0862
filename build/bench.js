import {
  AIRPORTS,
  FLIGHTS,
  LocalCluster,
  STAR_JOIN,
  loadFlights
} from "./chunk-ZMJV3F62.js";
import {
  CHANNEL_OPTIONS,
  CONNECT_TIMEOUT_MS,
  ColonnadeError,
  DATABASE_HEADER,
  DEFAULT_PORT,
  ECHO,
  Peer,
  PeerUnreachable,
  SESSION_HEADER,
  abortable,
  admin_exports,
  flight_exports,
  formatAddress,
  hasCode,
  insertCommand,
  isLoopback,
  parseAddress,
  present,
  queryCommand,
  query_exports,
  scramClient
} from "./chunk-DI43ALGN.js";
import "./chunk-PZ5AY32C.js";

// scripts/bench/main.ts
import { availableParallelism, cpus } from "node:os";
import { resolve } from "node:path";

// packages/client/src/arrow/decode.ts
import { Message, makeData, RecordBatch, Struct } from "apache-arrow";
import { VectorLoader } from "apache-arrow/visitor/vectorloader";
function decodeSchema(header) {
  return Message.decode(header).header();
}
function decodeBatch(schema, { header, body }) {
  const { length, nodes, buffers } = Message.decode(header).header();
  const aligned = body.byteOffset % 8 === 0 ? body : new Uint8Array(body);
  const children = new VectorLoader(aligned, nodes, buffers, /* @__PURE__ */ new Map()).visitMany(schema.fields);
  const batch = new RecordBatch(schema, makeData({ type: new Struct(schema.fields), length, children }));
  return Object.assign(batch, { schema });
}

// packages/client/src/arrow/encode.ts
import { Message as Message2, RecordBatch as RecordBatch2, RecordBatchStreamWriter } from "apache-arrow";
import { VectorAssembler } from "apache-arrow/visitor/vectorassembler";
var MESSAGE_BYTES = 4 * 2 ** 20;
var MessageWriter = class extends RecordBatchStreamWriter {
  #written = [];
  take() {
    return this.#written.splice(0).map(({ header, body }) => ({ header, body: Buffer.concat(body) }));
  }
  _writeMessage(message) {
    this.#written.push({ header: Message2.encode(message), body: [] });
    return this;
  }
  _write({ buffer, byteOffset, byteLength }) {
    present(this.#written.at(-1)).body.push(new Uint8Array(buffer, byteOffset, byteLength));
    return this;
  }
};
async function* encodeBatches(batches) {
  const writer = new MessageWriter();
  let schema;
  for await (const batch of batches) {
    schema ??= batch.schema;
    checkSameColumns(schema, batch.schema);
    for (const piece of split(new RecordBatch2(schema, batch.data))) {
      writer.write(piece);
      yield* writer.take();
    }
  }
}
function checkSameColumns(first, next) {
  const [expected, found] = [first, next].map(({ fields }) => fields.join(", "));
  if (expected === found) return;
  throw new ColonnadeError("42804", "the batches of one insert must all have the same columns", {
    detail: `The first has (${expected}), and a later one (${found}).`
  });
}
var bytesOf = (batch) => VectorAssembler.assemble(batch).byteLength;
function* split(batch, bytes = bytesOf(batch)) {
  if (bytes > MESSAGE_BYTES && batch.numRows > 1) {
    const middle = batch.numRows >> 1;
    const [left, right] = [batch.slice(0, middle), batch.slice(middle)];
    const [leftBytes, rightBytes] = [bytesOf(left), bytesOf(right)];
    if (leftBytes + rightBytes < 1.5 * bytes) {
      yield* split(left, leftBytes);
      yield* split(right, rightBytes);
      return;
    }
  }
  yield batch;
}

// packages/client/src/admin.ts
var service = admin_exports.AdminService;
var Admin = class {
  #route;
  constructor(route) {
    this.#route = route;
  }
  /** A new database is locked: only admins may enter it until it is released. */
  async createDatabase(name) {
    await this.#route.unary(service.createDatabase, { name }, { writes: true });
  }
  async releaseDatabase(name) {
    await this.#route.unary(service.releaseDatabase, { name }, { writes: true });
  }
  async lockDatabase(name) {
    await this.#route.unary(service.lockDatabase, { name }, { writes: true });
  }
  /** Only a locked database is destroyed. */
  async destroyDatabase(name) {
    await this.#route.unary(service.destroyDatabase, { name }, { writes: true });
  }
  async createJoinToken() {
    return (await this.#route.unary(service.createJoinToken, {}, { writes: false })).token;
  }
  describeCluster() {
    return this.#route.unary(service.describeCluster, {}, { writes: false });
  }
};

// packages/client/src/connection/link.ts
import { PassThrough } from "node:stream";
import { ChannelCredentials as ChannelCredentials2 } from "@grpc/grpc-js";

// packages/client/src/connection/certificate.ts
import { X509Certificate } from "node:crypto";
import { once } from "node:events";
import { connect, createSecureContext } from "node:tls";
import { ChannelCredentials } from "@grpc/grpc-js";
async function fetchCertificate(address, signal) {
  const socket = connect({ ...address, servername: "colonnade", ALPNProtocols: ["h2"], rejectUnauthorized: false });
  const timer = setTimeout(
    () => socket.destroy(new Error(`timed out after ${CONNECT_TIMEOUT_MS / 1e3} s`)),
    CONNECT_TIMEOUT_MS
  );
  try {
    await once(socket, "secureConnect", { signal });
    return socket.getPeerCertificate().raw;
  } catch (error) {
    signal.throwIfAborted();
    throw new ColonnadeError("08001", `cannot reach the server at ${formatAddress(address)}: ${reasonOf(error)}`, {
      hint: "A node accepts other machines only if its listenaddr is not a loopback address."
    });
  } finally {
    clearTimeout(timer);
    socket.destroy();
  }
}
function reasonOf(error) {
  const { code, message } = error;
  if (code === "ECONNREFUSED") return "it is not accepting connections";
  if (code === "ENOTFOUND" || code === "EAI_AGAIN") return "its name cannot be resolved";
  if (code === "ECONNRESET" || code?.startsWith("ERR_SSL")) return "it does not answer in TLS";
  return code ?? message;
}
function pinnedTo(certificate) {
  const trust = { ca: new X509Certificate(certificate).toString(), allowPartialTrustChain: true };
  return ChannelCredentials.createFromSecureContext(createSecureContext(trust), {
    checkServerIdentity: (_host, shown) => shown.raw.equals(certificate) ? void 0 : new Error("the certificate has changed")
  });
}

// packages/client/src/connection/link.ts
var Link = class _Link {
  peer;
  #target;
  #certificate;
  #token = "";
  #renewal;
  constructor(address, target, certificate) {
    const credentials2 = certificate ? pinnedTo(certificate) : ChannelCredentials2.createInsecure();
    const headers = target.database === null ? void 0 : { [DATABASE_HEADER]: Buffer.from(target.database) };
    this.peer = new Peer(
      `the server at ${formatAddress(address)}`,
      formatAddress(address),
      credentials2,
      headers,
      target.timeoutMs
    );
    this.#target = target;
    this.#certificate = certificate;
  }
  static async open(address, target, signal) {
    const plain = isLoopback(address.host) && !target.tls;
    const link = new _Link(address, target, plain ? void 0 : await fetchCertificate(address, signal));
    try {
      await link.#logIn(signal);
      return link;
    } catch (error) {
      link.peer.close();
      throw error;
    }
  }
  get headers() {
    return { authorization: `Bearer ${this.#token}` };
  }
  /** Calls whose token expired together share one new login. */
  renew(signal) {
    this.#renewal ??= this.#logIn(signal).finally(() => {
      this.#renewal = void 0;
    });
    return this.#renewal;
  }
  async #logIn(signal) {
    const scram = scramClient(this.#target.user, this.#target.password, this.#certificate);
    const requests = new PassThrough({ objectMode: true });
    const replies = this.peer.duplex(flight_exports.FlightServiceService.handshake, requests, { signal });
    const exchange = async (message) => {
      requests.write({ protocolVersion: 0, payload: query_exports.LoginStep.encode({ scram: message, token: "" }).finish() });
      const reply = await replies.next();
      if (reply.done) throw new ColonnadeError("08P01", `${this.peer.name} broke off the login`);
      return query_exports.LoginStep.decode(reply.value.payload);
    };
    try {
      const answer = await scram.answer((await exchange(scram.first)).scram);
      const last = await exchange(answer.final);
      answer.verify(last.scram);
      this.#token = last.token;
      requests.end();
      await replies.next();
    } finally {
      requests.destroy();
      await replies.return(void 0);
    }
  }
};

// packages/client/src/connection/route.ts
import { setMaxListeners } from "node:events";
var Route = class {
  /** False inside a transaction, where a write that is cut off is certain not to have been committed. */
  commits = true;
  #closing = new AbortController();
  constructor() {
    setMaxListeners(0, this.#closing.signal);
  }
  /** Aborts when the route closes. */
  get closed() {
    return this.#closing.signal;
  }
  /** Cancels the calls in progress. They and all later ones throw `reason`. */
  close(reason) {
    this.#closing.abort(reason);
  }
  async unary(method, request, { writes, signal }) {
    const replies = this.run({
      signal,
      mayHaveWritten: () => writes,
      async *start({ peer }, options) {
        yield await peer.unary(method, request, options);
      }
    });
    let only;
    for await (const reply of replies) only = reply;
    return present(only);
  }
  async *run(call) {
    const { signal, release } = either(this.closed, call.signal);
    const tried = { renewal: false, reconnection: false };
    try {
      for (let replied = false; ; ) {
        signal.throwIfAborted();
        const link = await abortable(this.link(), call.signal);
        try {
          for await (const reply of call.start(link, { signal, headers: this.headers(link) })) {
            replied = true;
            yield reply;
          }
          return;
        } catch (error) {
          const restartable = !replied && call.canRestart?.() !== false;
          if (error instanceof PeerUnreachable) {
            const rerouted = this.lose(link);
            if (error.code === "08006" && this.commits && call.mayHaveWritten()) throw outcomeUnknown(error);
            if (!restartable || !rerouted || tried.reconnection) throw error;
            tried.reconnection = true;
          } else {
            if (!restartable || !hasCode(error, "28000") || tried.renewal) throw error;
            tried.renewal = true;
            await abortable(link.renew(this.closed), signal);
          }
        }
      }
    } finally {
      release();
    }
  }
};
function outcomeUnknown(lost) {
  return new ColonnadeError("08007", lost.message, {
    detail: "The statement may or may not have been committed.",
    hint: "Look for its effect before you run it again."
  });
}
function either(first, second) {
  if (!second) return { signal: first, release: () => {
  } };
  const both = new AbortController();
  const abort = () => both.abort(first.aborted ? first.reason : second.reason);
  if (first.aborted || second.aborted) abort();
  for (const source of [first, second]) source.addEventListener("abort", abort);
  return {
    signal: both.signal,
    release() {
      for (const source of [first, second]) source.removeEventListener("abort", abort);
    }
  };
}

// packages/client/src/connection/host-route.ts
var HostRoute = class extends Route {
  #target;
  #position = 0;
  #current;
  #opening;
  constructor(target) {
    super();
    this.#target = target;
  }
  async link() {
    if (this.#current) return this.#current;
    this.#opening ??= this.#open().finally(() => {
      this.#opening = void 0;
    });
    return this.#opening;
  }
  headers(link) {
    return link.headers;
  }
  // The next link fetches the certificate again, so a server that has a new one is logged in to afresh.
  lose(link) {
    link.peer.close();
    if (this.#current === link) {
      this.#current = void 0;
      this.#position++;
    }
    return true;
  }
  close(reason) {
    super.close(reason);
    this.#current?.peer.close();
  }
  async #open() {
    const { hosts } = this.#target;
    const start = this.#position % hosts.length;
    const failures = [];
    for (const address of [...hosts.slice(start), ...hosts.slice(0, start)]) {
      try {
        this.#current = await Link.open(address, this.#target, this.closed);
        return this.#current;
      } catch (error) {
        if (this.closed.aborted || !isUnavailable(error)) throw error;
        failures.push(error);
        this.#position++;
      }
    }
    const reasons = failures.map(({ message }) => message).join("; ");
    throw new ColonnadeError("08001", reasons, { hint: failures[0]?.hint });
  }
};
function isUnavailable(error) {
  return error instanceof ColonnadeError && (error.code.startsWith("08") || error.code.startsWith("57P"));
}

// packages/client/src/connection/session-route.ts
var SessionRoute = class extends Route {
  #opened;
  #lost;
  /** The session lasts as long as the call that opened it. */
  async open(hosts, via) {
    const replies = hosts.run({
      signal: this.closed,
      mayHaveWritten: () => false,
      async *start(link, options) {
        for await (const { id } of link.peer.stream(query_exports.SessionsService.open, { via }, options)) yield { link, id };
      }
    });
    this.#opened = present((await replies.next()).value, "the id of the session");
    void this.#watch(replies, hosts);
  }
  async #watch(replies, hosts) {
    const cause = await replies.next().catch((error) => error);
    if (hosts.closed.aborted) this.close(hosts.closed.reason);
    this.#lost = new ColonnadeError("08003", "the session has ended", {
      detail: cause instanceof Error ? cause.message : void 0,
      hint: "Open a new session. What was set in this one is gone."
    });
  }
  async link() {
    if (this.#lost) throw this.#lost;
    return present(this.#opened).link;
  }
  headers(link) {
    return { ...link.headers, [SESSION_HEADER]: present(this.#opened).id };
  }
  lose() {
    return false;
  }
};

// packages/client/src/url.ts
var PARTS = /^(?:colonnade|mapi:monetdb):\/\/(?:([^/?#]*)@)?([^/?#@]*)(?:\/([^?#@]*))?(?:\?([^#@]*))?$/i;
function invalid(problem) {
  return new ColonnadeError("22023", `invalid URL: ${problem}`, {
    hint: "Write colonnade://user:password@host:port/database, and percent-encode any / ? # @ or % within a part."
  });
}
function parseUrl(url) {
  const parts = PARTS.exec(url);
  if (!parts) throw invalid("it does not have the form of a Colonnade URL");
  const [, login = "", hosts = "", path2 = "", options = ""] = parts;
  const [user, ...password] = login.split(":");
  const [database, schema, table, ...beyond] = path2.split("/").map(decode);
  if (beyond.length > 0) throw invalid("its path is too long");
  return {
    hosts: hosts.split(",").map(parseHost),
    user: decode(user),
    password: decode(password.join(":")),
    database,
    schema,
    table,
    tls: parseTls(options)
  };
}
function decode(part) {
  try {
    return part ? decodeURIComponent(part) : void 0;
  } catch {
    throw invalid("it has a % that starts no escape");
  }
}
function parseHost(text) {
  try {
    return parseAddress(text);
  } catch {
    throw invalid("a host or port is missing or malformed");
  }
}
function parseTls(options) {
  if (options === "") return void 0;
  if (options === "tls=true") return true;
  throw invalid("its only option is tls=true");
}

// packages/client/src/options.ts
var DEFAULT_TIMEOUT_MS = 12e4;
function resolveTarget(options) {
  const url = options.url === void 0 ? void 0 : parseUrl(options.url);
  if (url?.schema ?? url?.table) {
    throw new ColonnadeError("22023", "invalid URL: its path goes on after the database");
  }
  const hosts = options.hosts ?? url?.hosts ?? [{ host: "127.0.0.1", port: DEFAULT_PORT }];
  if (hosts.length === 0) throw new ColonnadeError("22023", "the list of hosts is empty");
  const user = options.user ?? url?.user ?? "admin";
  const password = options.password ?? url?.password;
  if (password === void 0) {
    throw new ColonnadeError("28P01", `no password was given for user "${user}"`, {
      hint: "Put it in the URL, as colonnade://user:password@host:port/database."
    });
  }
  return {
    hosts: hosts.map((host) => typeof host === "string" ? parseAddress(host) : host),
    user,
    password,
    database: options.database === void 0 ? url?.database ?? "main" : options.database,
    tls: options.tls ?? url?.tls ?? false,
    timeoutMs: options.timeoutMs ?? DEFAULT_TIMEOUT_MS
  };
}

// packages/client/src/queryable.ts
import { Schema as Schema2, Table as Table2 } from "apache-arrow";

// packages/client/src/arrow/rows.ts
import { Field, makeData as makeData2, RecordBatch as RecordBatch3, Schema, Struct as Struct2, Table, Utf8 } from "apache-arrow";

// packages/client/src/values.ts
var NUMBER_TYPES = ["integer", "bigint", "numeric", "double precision"];
function toParameter(value, index) {
  return { text: toText(value, `parameter $${index + 1}`) ?? void 0, type: typeOf(value) };
}
function toText(value, what) {
  if (value === null) return null;
  if (typeof value === "string") return wellFormed(value, what);
  if (typeof value === "number") return Object.is(value, -0) ? "-0" : String(value);
  if (typeof value === "bigint" || typeof value === "boolean") return String(value);
  if (value instanceof Date) return dateText(value, what);
  if (value instanceof Uint8Array) return `\\x${Buffer.from(value).toString("hex")}`;
  if (Array.isArray(value)) return `{${Array.from(value, (element) => elementText(element, what)).join(",")}}`;
  if (typeof value === "object" && [Object.prototype, null].includes(Object.getPrototypeOf(value))) {
    return jsonText(value, what);
  }
  const kind = typeof value === "object" ? `a ${value.constructor.name}` : typeof value;
  throw new ColonnadeError("22023", `${what} is ${kind}, which has no SQL value`, { hint: "Use null for NULL." });
}
function wellFormed(text, what) {
  if (text.isWellFormed()) return text;
  throw new ColonnadeError("22021", `${what} has half of a surrogate pair, which UTF-8 cannot encode`);
}
function dateText(date, what) {
  if (Number.isNaN(date.getTime())) throw new ColonnadeError("22007", `${what} is an invalid Date`);
  const year = date.getUTCFullYear();
  const rest = date.toISOString().slice(-"-01-01T00:00:00.000Z".length, -1).replace("T", " ");
  return `${String(year > 0 ? year : 1 - year).padStart(4, "0")}${rest}+00${year > 0 ? "" : " BC"}`;
}
function elementText(element, what) {
  if (Array.isArray(element))
    throw new ColonnadeError("0A000", `${what} is an array of arrays, which is not supported`);
  const text = toText(element, `an element of ${what}`);
  return text === null ? "NULL" : `"${text.replace(/["\\]/g, "\\$&")}"`;
}
function jsonText(value, what) {
  try {
    return JSON.stringify(value);
  } catch (error) {
    throw new ColonnadeError("22023", `${what} cannot be written as JSON: ${error.message}`);
  }
}
function typeOf(value) {
  if (typeof value === "boolean") return "boolean";
  if (typeof value === "bigint") return BigInt.asIntN(64, value) === value ? "bigint" : "numeric";
  if (typeof value === "number") {
    if (!Number.isFinite(value)) return "double precision";
    return (value | 0) === value ? "integer" : Number.isSafeInteger(value) ? "bigint" : "numeric";
  }
  if (value instanceof Date) return "timestamptz";
  if (value instanceof Uint8Array) return "bytea";
  return Array.isArray(value) ? arrayType(value) : "";
}
function arrayType(elements) {
  const types = [...new Set(elements.filter((element2) => element2 !== null).map(typeOf))];
  const numbers = types.every((type) => NUMBER_TYPES.includes(type));
  const element = numbers ? NUMBER_TYPES.findLast((type) => types.includes(type)) : types.length === 1 && types[0];
  return element ? `${element}[]` : "";
}

// packages/client/src/arrow/rows.ts
var isArrow = (value) => value instanceof Table || value instanceof RecordBatch3;
function canReadTwice(rows) {
  return isArrow(rows) || Array.isArray(rows);
}
async function* toBatches(rows) {
  const pieces = isArrow(rows) ? [rows] : rows;
  if (!(Symbol.iterator in Object(pieces) || Symbol.asyncIterator in Object(pieces))) {
    throw new ColonnadeError("22023", "insert takes an Arrow table, or a list of batches or of row objects");
  }
  const objects = new ObjectRows(Array.isArray(pieces) ? pieces.filter((piece) => !isArrow(piece)) : []);
  for await (const piece of pieces) {
    if (piece instanceof RecordBatch3) yield piece;
    else if (piece instanceof Table) yield* piece.batches.length > 0 ? piece.batches : [new RecordBatch3(piece.schema)];
    else if (objects.add(piece) >= MESSAGE_BYTES) yield objects.take();
  }
  if (objects.count > 0) yield objects.take();
}
var ObjectRows = class {
  count = 0;
  #columns = /* @__PURE__ */ new Map();
  #size = 0;
  #sent = false;
  /** The rows that are known beforehand name all their columns at once. */
  constructor(known) {
    for (const row of known) for (const name of keysOf(row)) if (!this.#columns.has(name)) this.#addColumn(name);
  }
  /** Gives about how many bytes are waiting. */
  add(row) {
    for (const name of keysOf(row)) {
      const text = toText(row[name] ?? null, `a value of column "${name}"`);
      (this.#columns.get(name) ?? this.#addColumn(name))[this.count] = text;
      this.#size += text?.length ?? 0;
    }
    this.count++;
    this.#size += 4 * this.#columns.size;
    return this.#size;
  }
  take() {
    if (this.#columns.size === 0) throw new ColonnadeError("22023", "the rows to insert name no column");
    const fields = [...this.#columns.keys()].map((name) => new Field(name, new Utf8(), true));
    const children = [...this.#columns.values()].map((texts) => textColumn(texts.splice(0), this.count));
    const data = makeData2({ type: new Struct2(fields), length: this.count, children });
    this.count = 0;
    this.#size = 0;
    this.#sent = true;
    return new RecordBatch3(new Schema(fields), data);
  }
  #addColumn(name) {
    if (this.#sent) {
      throw new ColonnadeError("22023", `column "${name}" appears only after earlier rows were sent without it`, {
        hint: "Give the first row every key, with null where it has no value."
      });
    }
    const texts = [];
    this.#columns.set(name, texts);
    return texts;
  }
};
function keysOf(row) {
  if (typeof row === "object" && row !== null && !Array.isArray(row) && !(row instanceof Map)) return Object.keys(row);
  throw new ColonnadeError("22023", "each row to insert must be an object with a key for each column");
}
function textColumn(texts, length) {
  const valueOffsets = new Int32Array(length + 1);
  const nullBitmap = new Uint8Array(length + 7 >> 3);
  for (let row = 0, end = 0; row < length; row++) {
    const text = texts[row];
    if (typeof text === "string") {
      end += Buffer.byteLength(text);
      nullBitmap[row >> 3] = (nullBitmap[row >> 3] ?? 0) | 1 << (row & 7);
    }
    valueOffsets[row + 1] = end;
  }
  return makeData2({ type: new Utf8(), length, valueOffsets, nullBitmap, data: Buffer.from(texts.join("")) });
}

// packages/client/src/statement.ts
async function* runStatement(route, sql, parameters, { signal, textValues = false, ownPassword, onNotice }) {
  const ticket = queryCommand.pack({
    sql: wellFormed(sql, "the statement"),
    parameters: Array.from(parameters, toParameter),
    textValues,
    ownPassword
  });
  const replies = route.run({
    signal,
    start: ({ peer }, options) => peer.stream(flight_exports.FlightServiceService.doGet, { ticket }, options),
    mayHaveWritten: () => !surelyOnlyReads(sql)
  });
  let described = false;
  let outcome;
  for await (const { dataHeader: header, dataBody: body, appMetadata } of replies) {
    if (header.length === 0) outcome = query_exports.Outcome.decode(appMetadata);
    else yield described ? { kind: "batch", header, body } : { kind: "schema", header };
    described = true;
  }
  yield { kind: "outcome", ...conclude(outcome, onNotice) };
}
function conclude(outcome, onNotice) {
  if (!outcome) throw new ColonnadeError("08P01", "the reply ended without the outcome of the statement");
  for (const notice of outcome.notices) onNotice?.(notice);
  return outcome;
}
function surelyOnlyReads(sql) {
  const startsAsRead = /^(?:[\s(]|--[^\n\r]*[\n\r])*(?:$|(?:select|with|values|table|show|explain)\b)/i.test(sql);
  return startsAsRead && !/\b(?:insert|update|delete|merge|into|create)\b/i.test(sql);
}

// packages/client/src/insert.ts
var NoRows = class extends Error {
};
async function runInsert(route, table, source, { signal, create, loadId, onNotice }) {
  const newTable = create && { mirror: create.mirror ?? false, shardKey: [...create.shardKey ?? []] };
  const cmd = insertCommand.pack({ table, create: newTable, loadId });
  let stage = "unread";
  async function* requests() {
    stage = "sending";
    let flightDescriptor = {
      type: flight_exports.FlightDescriptor_DescriptorType.CMD,
      cmd,
      path: []
    };
    for await (const { header, body } of source.messages()) {
      yield flight_exports.FlightData.create({ flightDescriptor, dataHeader: header, dataBody: body });
      flightDescriptor = void 0;
    }
    if (flightDescriptor) throw new NoRows();
    stage = "committing";
    yield flight_exports.FlightData.create({ appMetadata: query_exports.InsertEnd.encode({ commit: true }).finish() });
  }
  const replies = route.run({
    signal,
    start: ({ peer }, options) => peer.duplex(flight_exports.FlightServiceService.doPut, requests(), options),
    mayHaveWritten: () => stage === "committing",
    canRestart: () => source.canReadTwice || stage === "unread"
  });
  let outcome;
  try {
    for await (const { appMetadata } of replies) outcome = query_exports.Outcome.decode(appMetadata);
  } catch (error) {
    if (!(error instanceof NoRows)) throw error;
    if (create) throw new ColonnadeError("22023", `there are no rows from which to take the columns of ${table}`);
    outcome = { tag: "INSERT 0 0", rowCount: 0, notices: [], alreadyLoaded: false };
  }
  return conclude(outcome, onNotice);
}

// packages/client/src/queryable.ts
var DEFAULT_MAX_BYTES = 256 * 2 ** 20;
var Queryable = class {
  route;
  onNotice;
  constructor(route, onNotice) {
    this.route = route;
    this.onNotice = onNotice;
  }
  /** Runs one statement, and gives its whole result. */
  async query(sql, parameters = [], options = {}) {
    const { maxBytes = DEFAULT_MAX_BYTES } = options;
    const batches = [];
    let schema;
    let bytes = 0;
    for await (const message of this.streamRaw(sql, parameters, options)) {
      if (message.kind === "schema") schema = decodeSchema(message.header);
      if (message.kind !== "batch") continue;
      bytes += message.body.length;
      if (bytes > maxBytes) {
        throw new ColonnadeError("54000", `the result is larger than maxBytes (${maxBytes} bytes)`, {
          hint: "Read it batch by batch with stream(), or raise maxBytes."
        });
      }
      batches.push(decodeBatch(present(schema), message));
    }
    return new Table2(schema ?? new Schema2(), batches);
  }
  /** The server sends no faster than the loop reads, and leaving the loop cancels the statement. */
  async *stream(sql, parameters = [], options = {}) {
    let schema;
    for await (const message of this.streamRaw(sql, parameters, options)) {
      if (message.kind === "schema") schema = decodeSchema(message.header);
      if (message.kind === "batch") yield decodeBatch(present(schema), message);
    }
  }
  /** As `stream`, but gives the Arrow IPC messages as they arrive, and then the outcome. */
  streamRaw(sql, parameters = [], options = {}) {
    return runStatement(this.route, sql, parameters, this.#withDefaults(options));
  }
  /** Runs one statement for its effect. */
  async execute(sql, parameters = [], options = {}) {
    let outcome;
    for await (const message of this.streamRaw(sql, parameters, options)) {
      if (message.kind !== "outcome") continue;
      const { kind: _, ...rest } = message;
      outcome = rest;
    }
    return present(outcome);
  }
  /** Inserts all the rows or none. `table` is written as in SQL, and columns match by name. */
  insert(table, rows, options = {}) {
    const source = { messages: () => encodeBatches(toBatches(rows)), canReadTwice: canReadTwice(rows) };
    return this.#insert(table, source, options);
  }
  /** As `insert`, from Arrow IPC messages: a schema, then its batches. */
  insertRaw(table, messages, options = {}) {
    return this.#insert(table, { messages: () => messages, canReadTwice: Array.isArray(messages) }, options);
  }
  async #insert(table, source, options) {
    if (!source.canReadTwice) await this.execute("", [], { signal: options.signal });
    return runInsert(this.route, table, source, this.#withDefaults(options));
  }
  #withDefaults(options) {
    return { ...options, signal: options.signal, onNotice: options.onNotice ?? this.onNotice };
  }
};

// packages/client/src/transaction.ts
import { setTimeout as setTimeout2 } from "node:timers/promises";
var DEFAULT_ATTEMPTS = 20;
var LONGEST_PAUSE_MS = 1e3;
var ISOLATIONS = { "repeatable read": "REPEATABLE READ", "read committed": "READ COMMITTED" };
async function retryConflicts({ attempts = DEFAULT_ATTEMPTS, signal }, attempt) {
  for (let count2 = 1; ; count2++) {
    try {
      return await attempt();
    } catch (error) {
      if (!hasCode(error, "40001") || count2 >= attempts) throw error;
      const pause = Math.random() * Math.min(2 ** count2 * 5, LONGEST_PAUSE_MS);
      await setTimeout2(pause, void 0, { signal }).catch(() => signal?.throwIfAborted());
    }
  }
}
async function runTransaction(session, route, work, { isolation = "repeatable read", readOnly, signal }) {
  const abort = () => route.close(signal?.reason);
  signal?.addEventListener("abort", abort);
  try {
    if (!Object.hasOwn(ISOLATIONS, isolation))
      throw new ColonnadeError("22023", `"${isolation}" is not an isolation level`);
    route.commits = false;
    await session.execute(`BEGIN ISOLATION LEVEL ${ISOLATIONS[isolation]}${readOnly ? " READ ONLY" : ""}`);
    const result = await work(session);
    signal?.removeEventListener("abort", abort);
    route.commits = true;
    if ((await session.execute("COMMIT")).tag === "COMMIT") return result;
    throw new ColonnadeError("25P02", "the transaction was rolled back, because a statement in it had failed");
  } finally {
    signal?.removeEventListener("abort", abort);
    route.close(new ColonnadeError("08003", "the transaction has ended"));
  }
}

// packages/client/src/database.ts
var Session = class extends Queryable {
  /** A table's columns, and a version that differs whenever its rows may. */
  describeTable(table, signal) {
    return this.route.unary(query_exports.TablesService.describe, table, { writes: false, signal });
  }
  /** Cancels whatever is still running in the session. */
  async close() {
    this.route.close(new ColonnadeError("08003", "the session is closed"));
  }
};
var Database = class extends Queryable {
  admin = new Admin(this.route);
  async session(options = {}) {
    return this.#open(new SessionRoute(), options);
  }
  /** Commits if `work` returns, and rolls back if it throws. After a conflict (40001), `work` runs again. */
  transaction(work, options = {}) {
    return retryConflicts(options, async () => {
      const route = new SessionRoute();
      const session = await this.#open(route, { signal: options.signal });
      return runTransaction(session, route, work, options);
    });
  }
  #open(route, { signal, via = [] }) {
    return closedOnFailure(new Session(route, this.onNotice), abortable(route.open(this.route, [...via]), signal));
  }
  /** Ends the sessions too, and cancels whatever is still running. */
  async close() {
    this.route.close(new ColonnadeError("08003", "the connection is closed"));
  }
};
async function connect2(target) {
  const options = typeof target === "string" ? { url: target } : target;
  const resolved = resolveTarget(options);
  const route = new HostRoute(resolved);
  const database = new Database(route, options.onNotice);
  const check = resolved.database === null ? route.link() : database.execute("");
  return closedOnFailure(database, abortable(check, options.signal));
}
async function closedOnFailure(opened, check) {
  try {
    await check;
    return opened;
  } catch (error) {
    await opened.close();
    throw error;
  }
}

// scripts/bench/main.ts
import { Command, InvalidArgumentError } from "commander";

// scripts/bench/contest.ts
import { DuckDBInstance } from "@duckdb/node-api";

// scripts/bench/answers.ts
var EXACT_DECIMALS = 6;
var TOLERANCE = 1e-9;
var NUMBER = /^-?\d+(?:\.(\d*))?(e[+-]?\d+)?$/;
function difference(found, expected) {
  if (found.length !== expected.length) return `${found.length} rows, not ${expected.length}`;
  const index = found.findIndex((row, at) => {
    const wanted = expected[at] ?? [];
    return row.length !== wanted.length || row.some((value, column) => !sameValue(value, wanted[column] ?? null));
  });
  if (index < 0) return void 0;
  return `row ${index + 1} is ${JSON.stringify(found[index])}, not ${JSON.stringify(expected[index])}`;
}
function sameValue(a, b) {
  const numbers = [a, b].map((text) => NUMBER.exec(text ?? ""));
  if (a === null || b === null || numbers.includes(null)) return a === b;
  if (numbers.some((parts) => parts?.[2] || (parts?.[1]?.length ?? 0) > EXACT_DECIMALS)) {
    return Math.abs(Number(a) - Number(b)) <= TOLERANCE * Math.abs(Number(b));
  }
  const plain = (text) => text.includes(".") ? text.replace(/\.?0*$/, "") : text;
  return plain(a) === plain(b);
}

// scripts/bench/timing.ts
async function race(runs, ours, theirs) {
  const times = [[], []];
  for (let run = 0; run < runs; run++) {
    times[0].push(await time(ours));
    times[1].push(await time(theirs));
  }
  return [median(times[0]), median(times[1])];
}
async function time(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}
function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}
function printHeading(peer) {
  printLine("\n".padEnd(25), "Colonnade", peer, "ratio");
}
function printTimes(name, [ours, theirs]) {
  const format = (milliseconds) => `${milliseconds.toFixed(milliseconds < 10 ? 2 : 1)} ms`;
  printLine(name, format(ours), format(theirs), (ours / theirs).toFixed(2));
}
function printLine(name, ...figures) {
  console.log(name.padEnd(24) + figures.map((figure) => figure.padStart(13)).join(""));
}

// scripts/bench/contest.ts
var Contest = class _Contest {
  db;
  duckdb;
  #options;
  constructor(db, duckdb, options) {
    this.db = db;
    this.duckdb = duckdb;
    this.#options = options;
  }
  static async open(cluster, options) {
    const instance = await DuckDBInstance.create(":memory:", { autoinstall_known_extensions: "false" });
    return new _Contest(await connect2(cluster.url), await instance.connect(), options);
  }
  async giveDuckDb(table, file) {
    await this.duckdb.run(`CREATE TABLE ${table} AS FROM '${file.replaceAll("'", "''")}'`);
  }
  /** Checks the answer, which also warms both up, and then times them. A wrong answer has no ratio, and fails the run. */
  async compare(name, sql, expected) {
    const theirs = (await this.duckdb.runAndReadAll(sql)).getRows().map((row) => row.map(textOf));
    const fault = await this.#answer(sql).then(
      (ours) => difference(ours, expected ?? theirs),
      (error) => error instanceof ColonnadeError ? `${error.code} ${error.message}` : Promise.reject(error)
    );
    if (fault) {
      console.log(`${name.padEnd(24)}WRONG: ${fault}`);
      process.exitCode = 1;
      return void 0;
    }
    const times = await race(
      this.#options.runs,
      () => this.db.query(sql),
      () => this.duckdb.run(sql)
    );
    printTimes(name, times);
    if (this.#options.explain) console.log(`${(await this.#answer(`EXPLAIN ANALYZE ${sql}`)).join("\n")}
`);
    return times[0] / times[1];
  }
  async close() {
    this.duckdb.closeSync();
    await this.db.close();
  }
  async #answer(sql) {
    const { schema, batches } = await this.db.query(sql, [], { textValues: true });
    return batches.flatMap((batch) => {
      const columns = schema.fields.map((_, position) => batch.getChildAt(position));
      return Array.from({ length: batch.numRows }, (_, row) => columns.map((column) => column?.get(row)));
    });
  }
};
function textOf(value) {
  return value === null ? null : String(value);
}

// scripts/bench/memory.ts
import { readFileSync, writeFileSync } from "node:fs";
var RESET_PEAK = "5";
async function withPeakMemory(nodes, work) {
  for (const { pid } of nodes) writeFileSync(`/proc/${pid}/clear_refs`, RESET_PEAK);
  await work();
  const peaks = nodes.map(({ name, pid }) => {
    const kibibytes = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]);
    return `${name} ${Math.round(kibibytes * 1024 / 1e6)} MB`;
  });
  console.log(`  peak memory: ${peaks.join(", ")}`);
}

// scripts/bench/big.ts
var QUERY_MEMORY = "512MB";
var joinOn = (key) => `SELECT count(*), sum((l.v * r.v) % 1000) FROM l JOIN r ON l.${key} = r.k`;
var QUERIES = {
  join: joinOn("k"),
  "skewed join": joinOn("skewed"),
  "count distinct": "SELECT count(DISTINCT k) FROM l"
};
function rowsOf(count2, prime) {
  const key = `(id * ${prime}) % ${count2}`;
  return `SELECT id, ${key} AS k, CASE WHEN id % 2 = 0 THEN 1 ELSE ${key} END AS skewed, id % 9973 AS v
    FROM generate_series(CAST(1 AS bigint), ${count2}) AS series(id)`;
}
async function benchBig(options) {
  const tables = Object.entries({ l: rowsOf(options.rows, 15485863), r: rowsOf(options.rows, 32452843) });
  const cluster = new LocalCluster(options.nodes);
  const db = await connect2(cluster.url);
  for (const [table, rows] of tables) {
    await db.execute(`CREATE TABLE ${table} (id bigint, k bigint, skewed bigint, v bigint) WITH (shard_key = 'id')`);
    await db.execute(`INSERT INTO ${table} ${rows}`);
  }
  await db.close();
  cluster.restart(`query_memory=${QUERY_MEMORY}`);
  const contest = await Contest.open(cluster, options);
  for (const [table, rows] of tables) await contest.duckdb.run(`CREATE TABLE ${table} AS ${rows}`);
  console.log(`${options.rows} rows in each table. A node has ${QUERY_MEMORY} for a query, and DuckDB has no limit.`);
  printHeading("DuckDB");
  for (const [name, sql] of Object.entries(QUERIES))
    await withPeakMemory(cluster.nodes, () => contest.compare(name, sql));
  await contest.close();
}

// scripts/bench/round-trip.ts
import { fork } from "node:child_process";
import { once as once2 } from "node:events";
import { Client, credentials } from "@grpc/grpc-js";
var CALLS = 2e3;
async function benchRoundTrip(db) {
  const server = fork(new URL("bare-server.js", import.meta.url));
  const [port] = await once2(server, "message");
  const client = new Client(`127.0.0.1:${port}`, credentials.createInsecure(), CHANNEL_OPTIONS);
  const bare = () => new Promise((resolve2, reject) => {
    const { path: path2, requestSerialize, responseDeserialize } = ECHO;
    client.makeUnaryRequest(
      path2,
      requestSerialize,
      responseDeserialize,
      Buffer.from("SELECT 1"),
      (error) => error ? reject(error) : resolve2()
    );
  });
  const select = async () => {
    const value = (await db.query("SELECT 1")).getChildAt(0)?.get(0);
    if (value !== 1) throw new Error(`SELECT 1 gave ${value}`);
  };
  await race(CALLS, select, bare);
  printHeading("bare gRPC");
  printTimes("SELECT 1", await race(CALLS, select, bare));
  client.close();
  server.disconnect();
}

// scripts/bench/flights.ts
var QUERIES2 = {
  "star join": STAR_JOIN,
  "filter and count": "SELECT count(*), avg(delay) FROM flights WHERE distance > 1000 AND delay > 15",
  "group by origin": "SELECT origin, count(*), avg(delay) FROM flights GROUP BY origin ORDER BY origin",
  "group by day": "SELECT CAST(date AS date) AS day, count(*), max(delay) FROM flights GROUP BY 1 ORDER BY 1",
  "top ten delays": "SELECT * FROM flights ORDER BY delay DESC, date, origin, destination LIMIT 10",
  "routes between states": `SELECT o.state, d.state, count(*), sum(f.distance)
    FROM flights f JOIN airports o ON o.iata = f.origin JOIN airports d ON d.iata = f.destination
    GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT 20`
};
async function benchFlights(options) {
  const cluster = new LocalCluster(options.nodes);
  await loadFlights(cluster);
  const contest = await Contest.open(cluster, options);
  await contest.giveDuckDb("flights", FLIGHTS);
  await contest.giveDuckDb("airports", AIRPORTS);
  printHeading("DuckDB");
  for (const [name, sql] of Object.entries(QUERIES2)) await contest.compare(name, sql);
  await benchRoundTrip(contest.db);
  await withPeakMemory(cluster.nodes, () => streamAll(contest));
  await contest.close();
}
async function streamAll({ db, duckdb }) {
  const seen = { rows: 0n, delay: 0n, bytes: 0 };
  const milliseconds = await time(async () => {
    for await (const batch of db.stream("SELECT * FROM flights")) {
      seen.rows += BigInt(batch.numRows);
      seen.bytes += batch.data.byteLength;
      for (const delay of batch.getChild("delay")?.toArray() ?? []) seen.delay += delay;
    }
  });
  const [expected] = (await duckdb.runAndReadAll("SELECT count(*), sum(delay) FROM flights")).getRows();
  if (`${expected}` !== `${[seen.rows, seen.delay]}`) {
    throw new Error(`the stream had ${seen.rows} rows and ${seen.delay} minutes of delay, not ${expected}`);
  }
  const megabytes = Math.round(seen.bytes / 1e6);
  console.log(`
Streaming all ${seen.rows} flights (${megabytes} MB) to the SDK took ${Math.round(milliseconds)} ms`);
}

// scripts/bench/tpch.ts
import { readdirSync, readFileSync as readFileSync2 } from "node:fs";
import { basename, join } from "node:path";
import { parse } from "csv-parse/sync";
var SHARD_KEYS = {
  lineitem: "l_orderkey",
  orders: "o_orderkey",
  part: "p_partkey",
  partsupp: "ps_partkey",
  customer: "c_custkey",
  supplier: "all",
  nation: "all",
  region: "all"
};
async function benchTpch(options) {
  const names = options.only ?? queriesIn(options.queries);
  const queries = names.map((name) => ({
    name,
    sql: readFileSync2(join(options.queries, `${name}.sql`), "utf8"),
    expected: options.answers === void 0 ? void 0 : readAnswer(join(options.answers, `${name}.csv`))
  }));
  const contest = await loadTables(options);
  printHeading("DuckDB");
  const ratios = [];
  for (const { name, sql, expected } of queries)
    ratios.push(await contest.compare(name, sql, expected) ?? Number.NaN);
  await contest.close();
  const wrong = ratios.filter(Number.isNaN).length;
  if (wrong > 0) throw new Error(`${wrong} of ${ratios.length} answers are wrong`);
  const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  printLine("geometric mean", "", "", mean.toFixed(2));
  printLine("worst", "", "", Math.max(...ratios).toFixed(2));
  console.log(`All ${ratios.length} answers are right.`);
}
function queriesIn(directory) {
  const files = readdirSync(directory).filter((file) => file.endsWith(".sql"));
  if (files.length === 0) throw new Error(`${directory} has no .sql file`);
  return files.sort().map((file) => basename(file, ".sql"));
}
function readAnswer(file) {
  return parse(readFileSync2(file), {
    from: 2,
    cast: (value, { quoting }) => value === "" && !quoting ? null : value
  });
}
async function loadTables(options) {
  const cluster = new LocalCluster(options.nodes, options.keep);
  const contest = await Contest.open(cluster, options);
  const loaded = (await contest.db.query("SELECT name FROM sys.tables")).toArray().map(({ name }) => name);
  for (const [table, key] of Object.entries(SHARD_KEYS)) {
    const file = join(options.data, `${table}.parquet`);
    if (!loaded.includes(table)) await cluster.run("load", table, file, "--create", "--shard", key);
    await contest.giveDuckDb(table, file);
  }
  return contest;
}

// scripts/bench/main.ts
function count(text) {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a number from 1.");
}
var path = (text) => resolve(process.env.INIT_CWD ?? ".", text);
var program = new Command("npm run bench --").hook("preAction", () => {
  console.log(`${availableParallelism()} cores, ${process.arch} (${cpus()[0]?.model}), Node ${process.version}`);
});
var workload = (name, description, runs) => program.command(name, { isDefault: name === "flights" }).description(description).option("--nodes <count>", "data nodes", count, 2).option("--runs <count>", "timed runs of each query", count, runs).option("--explain", "also print each query's EXPLAIN ANALYZE");
workload("flights", "three million flights, a round trip and a large result", 15).action(benchFlights);
workload("tpch", "the TPC-H queries", 5).requiredOption("--data <dir>", "has TABLE.parquet for each table", path).requiredOption("--queries <dir>", "has NAME.sql for each query", path).option("--answers <dir>", "has NAME.csv for each query, to check against instead of DuckDB's answers", path).option("--only <names>", "run only these queries, such as 01,17", (names) => names.split(",")).option("--keep <dir>", "keep the cluster here, so that the next run need not load it", path).action(benchTpch);
workload("big", "joins and a distinct count that do not fit in query memory", 1).option("--rows <count>", "rows in each table", count, 2e7).action(benchBig);
await program.parseAsync().catch((error) => {
  console.error(error instanceof ColonnadeError ? `ERROR: ${error.message} (SQLSTATE ${error.code})` : `${error}`);
  process.exit(1);
});
//# sourceMappingURL=bench.js.map
