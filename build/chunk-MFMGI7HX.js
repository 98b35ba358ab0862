import {
  __export
} from "./chunk-PZ5AY32C.js";

// packages/protocol/src/error.ts
var ColonnadeError = class extends Error {
  name = "ColonnadeError";
  /** The SQLSTATE. */
  code;
  detail;
  hint;
  position;
  constructor(code, message, details = {}) {
    super(message, details.cause === void 0 ? void 0 : { cause: details.cause });
    this.code = code;
    this.detail = details.detail;
    this.hint = details.hint;
    this.position = details.position;
  }
};
function hasCode(error, ...codes) {
  return error instanceof ColonnadeError && codes.includes(error.code);
}
function present(value, what = "a value") {
  if (value === void 0 || value === null) throw new ColonnadeError("XX000", `internal error: ${what} is missing`);
  return value;
}

// packages/protocol/src/grpc/options.ts
var MAX_MESSAGE_BYTES = 64 * 2 ** 20;
var CONNECT_TIMEOUT_MS = 5e3;
var DATABASE_HEADER = "colonnade-database-bin";
var SESSION_HEADER = "colonnade-session";
var CHANNEL_OPTIONS = {
  "grpc.max_receive_message_length": MAX_MESSAGE_BYTES,
  "grpc-node.flow_control_window": 8 * 2 ** 20,
  "grpc.keepalive_time_ms": 2e3,
  "grpc.keepalive_timeout_ms": 8e3,
  "grpc.enable_channelz": 0,
  "grpc.enable_retries": 0,
  "grpc.enable_http_proxy": 0,
  "grpc.use_local_subchannel_pool": 1,
  "grpc.service_config_disable_resolution": 1
};
var SERVER_OPTIONS = {
  ...CHANNEL_OPTIONS,
  "grpc.keepalive_time_ms": 6e4,
  "grpc.keepalive_timeout_ms": 6e5
};

// packages/protocol/src/abortable.ts
function abortable(work, signal) {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

// packages/protocol/src/address.ts
import { BlockList, isIP } from "node:net";
var DEFAULT_PORT = 5e4;
function parseAddress(text) {
  const url = URL.parse(`colonnade://${text}`);
  if (!url?.hostname || url.port === "0" || url.host.length !== url.href.length - "colonnade://".length) {
    throw new ColonnadeError("22023", `"${text}" is not an address`, { hint: "Write host or host:port." });
  }
  const host = url.hostname.startsWith("[") ? url.hostname.slice(1, -1) : url.hostname;
  return { host, port: url.port ? Number(url.port) : DEFAULT_PORT };
}
function formatAddress({ host, port }) {
  return `${host.includes(":") ? `[${host}]` : host}:${port}`;
}
var loopback = new BlockList();
loopback.addSubnet("127.0.0.0", 8);
loopback.addAddress("::1", "ipv6");
function isLoopback(host) {
  const family = isIP(host);
  return host === "localhost" || family !== 0 && loopback.check(host, family === 4 ? "ipv4" : "ipv6");
}

// packages/protocol/src/commands.ts
import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { AnySchema } from "@bufbuild/protobuf/wkt";

// packages/protocol/src/generated/colonnade/v1/query.ts
var query_exports = {};
__export(query_exports, {
  DescribeTableRequest: () => DescribeTableRequest,
  Error: () => Error2,
  Insert: () => Insert,
  InsertEnd: () => InsertEnd,
  LoginStep: () => LoginStep,
  NewTable: () => NewTable,
  OpenSessionRequest: () => OpenSessionRequest,
  Outcome: () => Outcome,
  Parameter: () => Parameter,
  Query: () => Query,
  SessionOpened: () => SessionOpened,
  SessionsService: () => SessionsService,
  TableDescription: () => TableDescription,
  TableDescription_Column: () => TableDescription_Column,
  TablesService: () => TablesService
});
import { BinaryReader, BinaryWriter } from "@bufbuild/protobuf/wire";
function createBaseOpenSessionRequest() {
  return { via: [] };
}
var OpenSessionRequest = {
  encode(message, writer = new BinaryWriter()) {
    for (const v of message.via) {
      writer.uint32(10).string(v);
    }
    return writer;
  },
  decode(input, length) {
    const reader = input instanceof BinaryReader ? input : new BinaryReader(input);
    const previousRecursionDepth = reader.__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    reader.__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === void 0 ? reader.len : reader.pos + length;
      const message = createBaseOpenSessionRequest();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }
            message.via.push(reader.string());
            continue;
          }
        }
        if ((tag & 7) === 4 || tag === 0) {
          break;
        }
        reader.skip(tag & 7);
      }
      return message;
    } finally {
      reader.__tsProtoDecodeDepth = previousRecursionDepth;
    }
  },
  create(base) {
    return OpenSessionRequest.fromPartial(base ?? {});
  },
  fromPartial(object) {
    const message = createBaseOpenSessionRequest();
    message.via = object.via?.map((e) => e) || [];
    return message;
  }
};
function createBaseSessionOpened() {
  return { id: "" };
}
var SessionOpened = {
  encode(message, writer = new BinaryWriter()) {
    if (message.id !== "") {
      writer.uint32(10).string(message.id);
    }
    return writer;
  },
  decode(input, length) {
    const reader = input instanceof BinaryReader ? input : new BinaryReader(input);
    const previousRecursionDepth = reader.__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    reader.__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === void 0 ? reader.len : reader.pos + length;
      const message = createBaseSessionOpened();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }
            message.id = reader.string();
            continue;
          }
        }
        if ((tag & 7) === 4 || tag === 0) {
          break;
        }
        reader.skip(tag & 7);
      }
      return message;
    } finally {
      reader.__tsProtoDecodeDepth = previousRecursionDepth;
    }
  },
  create(base) {
    return SessionOpened.fromPartial(base ?? {});
  },
  fromPartial(object) {
    const message = createBaseSessionOpened();
    message.id = object.id ?? "";
    return message;
  }
};
function createBaseLoginStep() {
  return { scram: "", token: "" };
}
var LoginStep = {
  encode(message, writer = new BinaryWriter()) {
    if (message.scram !== "") {
      writer.uint32(10).string(message.scram);
    }
    if (message.token !== "") {
      writer.uint32(18).string(message.token);
    }
    return writer;
  },
  decode(input, length) {
    const reader = input instanceof BinaryReader ? input : new BinaryReader(input);
    const previousRecursionDepth = reader.__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    reader.__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === void 0 ? reader.len : reader.pos + length;
      const message = createBaseLoginStep();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }
            message.scram = reader.string();
            continue;
          }
          case 2: {
            if (tag !== 18) {
              break;
            }
            message.token = reader.string();
            continue;
          }
        }
        if ((tag & 7) === 4 || tag === 0) {
          break;
        }
        reader.skip(tag & 7);
      }
      return message;
    } finally {
      reader.__tsProtoDecodeDepth = previousRecursionDepth;
    }
  },
  create(base) {
    return LoginStep.fromPartial(base ?? {});
  },
  fromPartial(object) {
    const message = createBaseLoginStep();
    message.scram = object.scram ?? "";
    message.token = object.token ?? "";
    return message;
  }
};
function createBaseQuery() {
  return { sql: "", parameters: [], textValues: false, ownPassword: void 0 };
}
var Query = {
  encode(message, writer = new BinaryWriter()) {
    if (message.sql !== "") {
      writer.uint32(10).string(message.sql);
    }
    for (const v of message.parameters) {
      Parameter.encode(v, writer.uint32(18).fork()).join();
    }
    if (message.textValues !== false) {
      writer.uint32(24).bool(message.textValues);
    }
    if (message.ownPassword !== void 0) {
      writer.uint32(34).string(message.ownPassword);
    }
    return writer;
  },
  decode(input, length) {
    const reader = input instanceof BinaryReader ? input : new BinaryReader(input);
    const previousRecursionDepth = reader.__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    reader.__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === void 0 ? reader.len : reader.pos + length;
      const message = createBaseQuery();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }
            message.sql = reader.string();
            continue;
          }
          case 2: {
            if (tag !== 18) {
              break;
            }
            message.parameters.push(Parameter.decode(reader, reader.uint32()));
            continue;
          }
          case 3: {
            if (tag !== 24) {
              break;
            }
            message.textValues = reader.bool();
            continue;
          }
          case 4: {
            if (tag !== 34) {
              break;
            }
            message.ownPassword = reader.string();
            continue;
          }
        }
        if ((tag & 7) === 4 || tag === 0) {
          break;
        }
        reader.skip(tag & 7);
      }
      return message;
    } finally {
      reader.__tsProtoDecodeDepth = previousRecursionDepth;
    }
  },
  create(base) {
    return Query.fromPartial(base ?? {});
  },
  fromPartial(object) {
    const message = createBaseQuery();
    message.sql = object.sql ?? "";
    message.parameters = object.parameters?.map((e) => Parameter.fromPartial(e)) || [];
    message.textValues = object.textValues ?? false;
    message.ownPassword = object.ownPassword ?? void 0;
    return message;
  }
};
function createBaseParameter() {
  return { text: void 0, type: "" };
}
var Parameter = {
  encode(message, writer = new BinaryWriter()) {
    if (message.text !== void 0) {
      writer.uint32(10).string(message.text);
    }
    if (message.type !== "") {
      writer.uint32(18).string(message.type);
    }
    return writer;
  },
  decode(input, length) {
    const reader = input instanceof BinaryReader ? input : new BinaryReader(input);
    const previousRecursionDepth = reader.__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    reader.__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === void 0 ? reader.len : reader.pos + length;
      const message = createBaseParameter();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }
            message.text = reader.string();
            continue;
          }
          case 2: {
            if (tag !== 18) {
              break;
            }
            message.type = reader.string();
            continue;
          }
        }
        if ((tag & 7) === 4 || tag === 0) {
          break;
        }
        reader.skip(tag & 7);
      }
      return message;
    } finally {
      reader.__tsProtoDecodeDepth = previousRecursionDepth;
    }
  },
  create(base) {
    return Parameter.fromPartial(base ?? {});
  },
  fromPartial(object) {
    const message = createBaseParameter();
    message.text = object.text ?? void 0;
    message.type = object.type ?? "";
    return message;
  }
};
function createBaseInsert() {
  return { table: "", create: void 0 };
}
var Insert = {
  encode(message, writer = new BinaryWriter()) {
    if (message.table !== "") {
      writer.uint32(10).string(message.table);
    }
    if (message.create !== void 0) {
      NewTable.encode(message.create, writer.uint32(18).fork()).join();
    }
    return writer;
  },
  decode(input, length) {
    const reader = input instanceof BinaryReader ? input : new BinaryReader(input);
    const previousRecursionDepth = reader.__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    reader.__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === void 0 ? reader.len : reader.pos + length;
      const message = createBaseInsert();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }
            message.table = reader.string();
            continue;
          }
          case 2: {
            if (tag !== 18) {
              break;
            }
            message.create = NewTable.decode(reader, reader.uint32());
            continue;
          }
        }
        if ((tag & 7) === 4 || tag === 0) {
          break;
        }
        reader.skip(tag & 7);
      }
      return message;
    } finally {
      reader.__tsProtoDecodeDepth = previousRecursionDepth;
    }
  },
  create(base) {
    return Insert.fromPartial(base ?? {});
  },
  fromPartial(object) {
    const message = createBaseInsert();
    message.table = object.table ?? "";
    message.create = object.create !== void 0 && object.create !== null ? NewTable.fromPartial(object.create) : void 0;
    return message;
  }
};
function createBaseNewTable() {
  return { mirror: false, shardKey: [] };
}
var NewTable = {
  encode(message, writer = new BinaryWriter()) {
    if (message.mirror !== false) {
      writer.uint32(8).bool(message.mirror);
    }
    for (const v of message.shardKey) {
      writer.uint32(18).string(v);
    }
    return writer;
  },
  decode(input, length) {
    const reader = input instanceof BinaryReader ? input : new BinaryReader(input);
    const previousRecursionDepth = reader.__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    reader.__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === void 0 ? reader.len : reader.pos + length;
      const message = createBaseNewTable();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 8) {
              break;
            }
            message.mirror = reader.bool();
            continue;
          }
          case 2: {
            if (tag !== 18) {
              break;
            }
            message.shardKey.push(reader.string());
            continue;
          }
        }
        if ((tag & 7) === 4 || tag === 0) {
          break;
        }
        reader.skip(tag & 7);
      }
      return message;
    } finally {
      reader.__tsProtoDecodeDepth = previousRecursionDepth;
    }
  },
  create(base) {
    return NewTable.fromPartial(base ?? {});
  },
  fromPartial(object) {
    const message = createBaseNewTable();
    message.mirror = object.mirror ?? false;
    message.shardKey = object.shardKey?.map((e) => e) || [];
    return message;
  }
};
function createBaseInsertEnd() {
  return { commit: false };
}
var InsertEnd = {
  encode(message, writer = new BinaryWriter()) {
    if (message.commit !== false) {
      writer.uint32(8).bool(message.commit);
    }
    return writer;
  },
  decode(input, length) {
    const reader = input instanceof BinaryReader ? input : new BinaryReader(input);
    const previousRecursionDepth = reader.__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    reader.__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === void 0 ? reader.len : reader.pos + length;
      const message = createBaseInsertEnd();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 8) {
              break;
            }
            message.commit = reader.bool();
            continue;
          }
        }
        if ((tag & 7) === 4 || tag === 0) {
          break;
        }
        reader.skip(tag & 7);
      }
      return message;
    } finally {
      reader.__tsProtoDecodeDepth = previousRecursionDepth;
    }
  },
  create(base) {
    return InsertEnd.fromPartial(base ?? {});
  },
  fromPartial(object) {
    const message = createBaseInsertEnd();
    message.commit = object.commit ?? false;
    return message;
  }
};
function createBaseOutcome() {
  return { tag: "", rowCount: 0, notices: [] };
}
var Outcome = {
  encode(message, writer = new BinaryWriter()) {
    if (message.tag !== "") {
      writer.uint32(10).string(message.tag);
    }
    if (message.rowCount !== 0) {
      writer.uint32(16).uint64(message.rowCount);
    }
    for (const v of message.notices) {
      writer.uint32(26).string(v);
    }
    return writer;
  },
  decode(input, length) {
    const reader = input instanceof BinaryReader ? input : new BinaryReader(input);
    const previousRecursionDepth = reader.__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    reader.__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === void 0 ? reader.len : reader.pos + length;
      const message = createBaseOutcome();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }
            message.tag = reader.string();
            continue;
          }
          case 2: {
            if (tag !== 16) {
              break;
            }
            message.rowCount = longToNumber(reader.uint64());
            continue;
          }
          case 3: {
            if (tag !== 26) {
              break;
            }
            message.notices.push(reader.string());
            continue;
          }
        }
        if ((tag & 7) === 4 || tag === 0) {
          break;
        }
        reader.skip(tag & 7);
      }
      return message;
    } finally {
      reader.__tsProtoDecodeDepth = previousRecursionDepth;
    }
  },
  create(base) {
    return Outcome.fromPartial(base ?? {});
  },
  fromPartial(object) {
    const message = createBaseOutcome();
    message.tag = object.tag ?? "";
    message.rowCount = object.rowCount ?? 0;
    message.notices = object.notices?.map((e) => e) || [];
    return message;
  }
};
function createBaseError() {
  return { sqlstate: "", message: "", detail: void 0, hint: void 0, position: void 0 };
}
var Error2 = {
  encode(message, writer = new BinaryWriter()) {
    if (message.sqlstate !== "") {
      writer.uint32(10).string(message.sqlstate);
    }
    if (message.message !== "") {
      writer.uint32(18).string(message.message);
    }
    if (message.detail !== void 0) {
      writer.uint32(26).string(message.detail);
    }
    if (message.hint !== void 0) {
      writer.uint32(34).string(message.hint);
    }
    if (message.position !== void 0) {
      writer.uint32(40).uint32(message.position);
    }
    return writer;
  },
  decode(input, length) {
    const reader = input instanceof BinaryReader ? input : new BinaryReader(input);
    const previousRecursionDepth = reader.__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    reader.__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === void 0 ? reader.len : reader.pos + length;
      const message = createBaseError();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }
            message.sqlstate = reader.string();
            continue;
          }
          case 2: {
            if (tag !== 18) {
              break;
            }
            message.message = reader.string();
            continue;
          }
          case 3: {
            if (tag !== 26) {
              break;
            }
            message.detail = reader.string();
            continue;
          }
          case 4: {
            if (tag !== 34) {
              break;
            }
            message.hint = reader.string();
            continue;
          }
          case 5: {
            if (tag !== 40) {
              break;
            }
            message.position = reader.uint32();
            continue;
          }
        }
        if ((tag & 7) === 4 || tag === 0) {
          break;
        }
        reader.skip(tag & 7);
      }
      return message;
    } finally {
      reader.__tsProtoDecodeDepth = previousRecursionDepth;
    }
  },
  create(base) {
    return Error2.fromPartial(base ?? {});
  },
  fromPartial(object) {
    const message = createBaseError();
    message.sqlstate = object.sqlstate ?? "";
    message.message = object.message ?? "";
    message.detail = object.detail ?? void 0;
    message.hint = object.hint ?? void 0;
    message.position = object.position ?? void 0;
    return message;
  }
};
function createBaseDescribeTableRequest() {
  return { schema: "", name: "", follow: false };
}
var DescribeTableRequest = {
  encode(message, writer = new BinaryWriter()) {
    if (message.schema !== "") {
      writer.uint32(10).string(message.schema);
    }
    if (message.name !== "") {
      writer.uint32(18).string(message.name);
    }
    if (message.follow !== false) {
      writer.uint32(24).bool(message.follow);
    }
    return writer;
  },
  decode(input, length) {
    const reader = input instanceof BinaryReader ? input : new BinaryReader(input);
    const previousRecursionDepth = reader.__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    reader.__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === void 0 ? reader.len : reader.pos + length;
      const message = createBaseDescribeTableRequest();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }
            message.schema = reader.string();
            continue;
          }
          case 2: {
            if (tag !== 18) {
              break;
            }
            message.name = reader.string();
            continue;
          }
          case 3: {
            if (tag !== 24) {
              break;
            }
            message.follow = reader.bool();
            continue;
          }
        }
        if ((tag & 7) === 4 || tag === 0) {
          break;
        }
        reader.skip(tag & 7);
      }
      return message;
    } finally {
      reader.__tsProtoDecodeDepth = previousRecursionDepth;
    }
  },
  create(base) {
    return DescribeTableRequest.fromPartial(base ?? {});
  },
  fromPartial(object) {
    const message = createBaseDescribeTableRequest();
    message.schema = object.schema ?? "";
    message.name = object.name ?? "";
    message.follow = object.follow ?? false;
    return message;
  }
};
function createBaseTableDescription() {
  return { columns: [], version: void 0 };
}
var TableDescription = {
  encode(message, writer = new BinaryWriter()) {
    for (const v of message.columns) {
      TableDescription_Column.encode(v, writer.uint32(10).fork()).join();
    }
    if (message.version !== void 0) {
      writer.uint32(18).string(message.version);
    }
    return writer;
  },
  decode(input, length) {
    const reader = input instanceof BinaryReader ? input : new BinaryReader(input);
    const previousRecursionDepth = reader.__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    reader.__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === void 0 ? reader.len : reader.pos + length;
      const message = createBaseTableDescription();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }
            message.columns.push(TableDescription_Column.decode(reader, reader.uint32()));
            continue;
          }
          case 2: {
            if (tag !== 18) {
              break;
            }
            message.version = reader.string();
            continue;
          }
        }
        if ((tag & 7) === 4 || tag === 0) {
          break;
        }
        reader.skip(tag & 7);
      }
      return message;
    } finally {
      reader.__tsProtoDecodeDepth = previousRecursionDepth;
    }
  },
  create(base) {
    return TableDescription.fromPartial(base ?? {});
  },
  fromPartial(object) {
    const message = createBaseTableDescription();
    message.columns = object.columns?.map((e) => TableDescription_Column.fromPartial(e)) || [];
    message.version = object.version ?? void 0;
    return message;
  }
};
function createBaseTableDescription_Column() {
  return { name: "", type: "" };
}
var TableDescription_Column = {
  encode(message, writer = new BinaryWriter()) {
    if (message.name !== "") {
      writer.uint32(10).string(message.name);
    }
    if (message.type !== "") {
      writer.uint32(18).string(message.type);
    }
    return writer;
  },
  decode(input, length) {
    const reader = input instanceof BinaryReader ? input : new BinaryReader(input);
    const previousRecursionDepth = reader.__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    reader.__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === void 0 ? reader.len : reader.pos + length;
      const message = createBaseTableDescription_Column();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }
            message.name = reader.string();
            continue;
          }
          case 2: {
            if (tag !== 18) {
              break;
            }
            message.type = reader.string();
            continue;
          }
        }
        if ((tag & 7) === 4 || tag === 0) {
          break;
        }
        reader.skip(tag & 7);
      }
      return message;
    } finally {
      reader.__tsProtoDecodeDepth = previousRecursionDepth;
    }
  },
  create(base) {
    return TableDescription_Column.fromPartial(base ?? {});
  },
  fromPartial(object) {
    const message = createBaseTableDescription_Column();
    message.name = object.name ?? "";
    message.type = object.type ?? "";
    return message;
  }
};
var SessionsService = {
  /** A session holds state such as SET SCHEMA. Its id is the one reply, and it lasts until the call is cancelled. */
  open: {
    path: "/colonnade.v1.Sessions/Open",
    requestStream: false,
    responseStream: true,
    requestSerialize: (value) => Buffer.from(OpenSessionRequest.encode(value).finish()),
    requestDeserialize: (value) => OpenSessionRequest.decode(value),
    responseSerialize: (value) => Buffer.from(SessionOpened.encode(value).finish()),
    responseDeserialize: (value) => SessionOpened.decode(value)
  }
};
var TablesService = {
  /** Needs the right to read the table. In a session's transaction, it sees that transaction's snapshot. */
  describe: {
    path: "/colonnade.v1.Tables/Describe",
    requestStream: false,
    responseStream: false,
    requestSerialize: (value) => Buffer.from(DescribeTableRequest.encode(value).finish()),
    requestDeserialize: (value) => DescribeTableRequest.decode(value),
    responseSerialize: (value) => Buffer.from(TableDescription.encode(value).finish()),
    responseDeserialize: (value) => TableDescription.decode(value)
  }
};
function longToNumber(int64) {
  const num = globalThis.Number(int64.toString());
  if (num > globalThis.Number.MAX_SAFE_INTEGER) {
    throw new globalThis.Error("Value is larger than Number.MAX_SAFE_INTEGER");
  }
  if (num < globalThis.Number.MIN_SAFE_INTEGER) {
    throw new globalThis.Error("Value is smaller than Number.MIN_SAFE_INTEGER");
  }
  return num;
}

// packages/protocol/src/commands.ts
function command(name, codec) {
  const typeUrl = `type.googleapis.com/${name}`;
  return {
    pack: (message) => toBinary(AnySchema, create(AnySchema, { typeUrl, value: codec.encode(message).finish() })),
    unpack(bytes) {
      try {
        const any = fromBinary(AnySchema, bytes);
        if (any.typeUrl === typeUrl) return codec.decode(any.value);
      } catch {
      }
      throw new ColonnadeError("08P01", `the command is not a ${name}`);
    }
  };
}
var queryCommand = command("colonnade.v1.Query", Query);
var insertCommand = command("colonnade.v1.Insert", Insert);

// packages/protocol/src/generated/arrow/flight/flight.ts
var flight_exports = {};
__export(flight_exports, {
  FlightData: () => FlightData,
  FlightDescriptor: () => FlightDescriptor,
  FlightDescriptor_DescriptorType: () => FlightDescriptor_DescriptorType,
  FlightServiceService: () => FlightServiceService,
  HandshakeRequest: () => HandshakeRequest,
  HandshakeResponse: () => HandshakeResponse,
  PutResult: () => PutResult,
  Ticket: () => Ticket
});
import { BinaryReader as BinaryReader2, BinaryWriter as BinaryWriter2 } from "@bufbuild/protobuf/wire";
var FlightDescriptor_DescriptorType = { UNKNOWN: 0, PATH: 1, CMD: 2 };
function createBaseHandshakeRequest() {
  return { protocolVersion: 0, payload: new Uint8Array(0) };
}
var HandshakeRequest = {
  encode(message, writer = new BinaryWriter2()) {
    if (message.protocolVersion !== 0) {
      writer.uint32(8).uint64(message.protocolVersion);
    }
    if (message.payload.length !== 0) {
      writer.uint32(18).bytes(message.payload);
    }
    return writer;
  },
  decode(input, length) {
    const reader = input instanceof BinaryReader2 ? input : new BinaryReader2(input);
    const previousRecursionDepth = reader.__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    reader.__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === void 0 ? reader.len : reader.pos + length;
      const message = createBaseHandshakeRequest();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 8) {
              break;
            }
            message.protocolVersion = longToNumber2(reader.uint64());
            continue;
          }
          case 2: {
            if (tag !== 18) {
              break;
            }
            message.payload = reader.bytes();
            continue;
          }
        }
        if ((tag & 7) === 4 || tag === 0) {
          break;
        }
        reader.skip(tag & 7);
      }
      return message;
    } finally {
      reader.__tsProtoDecodeDepth = previousRecursionDepth;
    }
  },
  create(base) {
    return HandshakeRequest.fromPartial(base ?? {});
  },
  fromPartial(object) {
    const message = createBaseHandshakeRequest();
    message.protocolVersion = object.protocolVersion ?? 0;
    message.payload = object.payload ?? new Uint8Array(0);
    return message;
  }
};
function createBaseHandshakeResponse() {
  return { protocolVersion: 0, payload: new Uint8Array(0) };
}
var HandshakeResponse = {
  encode(message, writer = new BinaryWriter2()) {
    if (message.protocolVersion !== 0) {
      writer.uint32(8).uint64(message.protocolVersion);
    }
    if (message.payload.length !== 0) {
      writer.uint32(18).bytes(message.payload);
    }
    return writer;
  },
  decode(input, length) {
    const reader = input instanceof BinaryReader2 ? input : new BinaryReader2(input);
    const previousRecursionDepth = reader.__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    reader.__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === void 0 ? reader.len : reader.pos + length;
      const message = createBaseHandshakeResponse();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 8) {
              break;
            }
            message.protocolVersion = longToNumber2(reader.uint64());
            continue;
          }
          case 2: {
            if (tag !== 18) {
              break;
            }
            message.payload = reader.bytes();
            continue;
          }
        }
        if ((tag & 7) === 4 || tag === 0) {
          break;
        }
        reader.skip(tag & 7);
      }
      return message;
    } finally {
      reader.__tsProtoDecodeDepth = previousRecursionDepth;
    }
  },
  create(base) {
    return HandshakeResponse.fromPartial(base ?? {});
  },
  fromPartial(object) {
    const message = createBaseHandshakeResponse();
    message.protocolVersion = object.protocolVersion ?? 0;
    message.payload = object.payload ?? new Uint8Array(0);
    return message;
  }
};
function createBaseTicket() {
  return { ticket: new Uint8Array(0) };
}
var Ticket = {
  encode(message, writer = new BinaryWriter2()) {
    if (message.ticket.length !== 0) {
      writer.uint32(10).bytes(message.ticket);
    }
    return writer;
  },
  decode(input, length) {
    const reader = input instanceof BinaryReader2 ? input : new BinaryReader2(input);
    const previousRecursionDepth = reader.__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    reader.__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === void 0 ? reader.len : reader.pos + length;
      const message = createBaseTicket();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }
            message.ticket = reader.bytes();
            continue;
          }
        }
        if ((tag & 7) === 4 || tag === 0) {
          break;
        }
        reader.skip(tag & 7);
      }
      return message;
    } finally {
      reader.__tsProtoDecodeDepth = previousRecursionDepth;
    }
  },
  create(base) {
    return Ticket.fromPartial(base ?? {});
  },
  fromPartial(object) {
    const message = createBaseTicket();
    message.ticket = object.ticket ?? new Uint8Array(0);
    return message;
  }
};
function createBaseFlightDescriptor() {
  return { type: 0, cmd: new Uint8Array(0), path: [] };
}
var FlightDescriptor = {
  encode(message, writer = new BinaryWriter2()) {
    if (message.type !== 0) {
      writer.uint32(8).int32(message.type);
    }
    if (message.cmd.length !== 0) {
      writer.uint32(18).bytes(message.cmd);
    }
    for (const v of message.path) {
      writer.uint32(26).string(v);
    }
    return writer;
  },
  decode(input, length) {
    const reader = input instanceof BinaryReader2 ? input : new BinaryReader2(input);
    const previousRecursionDepth = reader.__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    reader.__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === void 0 ? reader.len : reader.pos + length;
      const message = createBaseFlightDescriptor();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 8) {
              break;
            }
            message.type = reader.int32();
            continue;
          }
          case 2: {
            if (tag !== 18) {
              break;
            }
            message.cmd = reader.bytes();
            continue;
          }
          case 3: {
            if (tag !== 26) {
              break;
            }
            message.path.push(reader.string());
            continue;
          }
        }
        if ((tag & 7) === 4 || tag === 0) {
          break;
        }
        reader.skip(tag & 7);
      }
      return message;
    } finally {
      reader.__tsProtoDecodeDepth = previousRecursionDepth;
    }
  },
  create(base) {
    return FlightDescriptor.fromPartial(base ?? {});
  },
  fromPartial(object) {
    const message = createBaseFlightDescriptor();
    message.type = object.type ?? 0;
    message.cmd = object.cmd ?? new Uint8Array(0);
    message.path = object.path?.map((e) => e) || [];
    return message;
  }
};
function createBaseFlightData() {
  return {
    flightDescriptor: void 0,
    dataHeader: new Uint8Array(0),
    appMetadata: new Uint8Array(0),
    dataBody: new Uint8Array(0)
  };
}
var FlightData = {
  encode(message, writer = new BinaryWriter2()) {
    if (message.flightDescriptor !== void 0) {
      FlightDescriptor.encode(message.flightDescriptor, writer.uint32(10).fork()).join();
    }
    if (message.dataHeader.length !== 0) {
      writer.uint32(18).bytes(message.dataHeader);
    }
    if (message.appMetadata.length !== 0) {
      writer.uint32(26).bytes(message.appMetadata);
    }
    if (message.dataBody.length !== 0) {
      writer.uint32(8002).bytes(message.dataBody);
    }
    return writer;
  },
  decode(input, length) {
    const reader = input instanceof BinaryReader2 ? input : new BinaryReader2(input);
    const previousRecursionDepth = reader.__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    reader.__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === void 0 ? reader.len : reader.pos + length;
      const message = createBaseFlightData();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }
            message.flightDescriptor = FlightDescriptor.decode(reader, reader.uint32());
            continue;
          }
          case 2: {
            if (tag !== 18) {
              break;
            }
            message.dataHeader = reader.bytes();
            continue;
          }
          case 3: {
            if (tag !== 26) {
              break;
            }
            message.appMetadata = reader.bytes();
            continue;
          }
          case 1e3: {
            if (tag !== 8002) {
              break;
            }
            message.dataBody = reader.bytes();
            continue;
          }
        }
        if ((tag & 7) === 4 || tag === 0) {
          break;
        }
        reader.skip(tag & 7);
      }
      return message;
    } finally {
      reader.__tsProtoDecodeDepth = previousRecursionDepth;
    }
  },
  create(base) {
    return FlightData.fromPartial(base ?? {});
  },
  fromPartial(object) {
    const message = createBaseFlightData();
    message.flightDescriptor = object.flightDescriptor !== void 0 && object.flightDescriptor !== null ? FlightDescriptor.fromPartial(object.flightDescriptor) : void 0;
    message.dataHeader = object.dataHeader ?? new Uint8Array(0);
    message.appMetadata = object.appMetadata ?? new Uint8Array(0);
    message.dataBody = object.dataBody ?? new Uint8Array(0);
    return message;
  }
};
function createBasePutResult() {
  return { appMetadata: new Uint8Array(0) };
}
var PutResult = {
  encode(message, writer = new BinaryWriter2()) {
    if (message.appMetadata.length !== 0) {
      writer.uint32(10).bytes(message.appMetadata);
    }
    return writer;
  },
  decode(input, length) {
    const reader = input instanceof BinaryReader2 ? input : new BinaryReader2(input);
    const previousRecursionDepth = reader.__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    reader.__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === void 0 ? reader.len : reader.pos + length;
      const message = createBasePutResult();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }
            message.appMetadata = reader.bytes();
            continue;
          }
        }
        if ((tag & 7) === 4 || tag === 0) {
          break;
        }
        reader.skip(tag & 7);
      }
      return message;
    } finally {
      reader.__tsProtoDecodeDepth = previousRecursionDepth;
    }
  },
  create(base) {
    return PutResult.fromPartial(base ?? {});
  },
  fromPartial(object) {
    const message = createBasePutResult();
    message.appMetadata = object.appMetadata ?? new Uint8Array(0);
    return message;
  }
};
var FlightServiceService = {
  /** Logs in. Each payload is a colonnade.v1.LoginStep. */
  handshake: {
    path: "/arrow.flight.protocol.FlightService/Handshake",
    requestStream: true,
    responseStream: true,
    requestSerialize: (value) => Buffer.from(HandshakeRequest.encode(value).finish()),
    requestDeserialize: (value) => HandshakeRequest.decode(value),
    responseSerialize: (value) => Buffer.from(HandshakeResponse.encode(value).finish()),
    responseDeserialize: (value) => HandshakeResponse.decode(value)
  },
  /** Runs one statement. The ticket is a colonnade.v1.Query in a google.protobuf.Any. */
  doGet: {
    path: "/arrow.flight.protocol.FlightService/DoGet",
    requestStream: false,
    responseStream: true,
    requestSerialize: (value) => Buffer.from(Ticket.encode(value).finish()),
    requestDeserialize: (value) => Ticket.decode(value),
    responseSerialize: (value) => Buffer.from(FlightData.encode(value).finish()),
    responseDeserialize: (value) => FlightData.decode(value)
  },
  /**
   * Inserts rows in one transaction. The first message has the schema, and a descriptor whose command is a
   * colonnade.v1.Insert in a google.protobuf.Any.
   */
  doPut: {
    path: "/arrow.flight.protocol.FlightService/DoPut",
    requestStream: true,
    responseStream: true,
    requestSerialize: (value) => Buffer.from(FlightData.encode(value).finish()),
    requestDeserialize: (value) => FlightData.decode(value),
    responseSerialize: (value) => Buffer.from(PutResult.encode(value).finish()),
    responseDeserialize: (value) => PutResult.decode(value)
  }
};
function longToNumber2(int64) {
  const num = globalThis.Number(int64.toString());
  if (num > globalThis.Number.MAX_SAFE_INTEGER) {
    throw new globalThis.Error("Value is larger than Number.MAX_SAFE_INTEGER");
  }
  if (num < globalThis.Number.MIN_SAFE_INTEGER) {
    throw new globalThis.Error("Value is smaller than Number.MIN_SAFE_INTEGER");
  }
  return num;
}

// packages/protocol/src/generated/colonnade/v1/admin.ts
var admin_exports = {};
__export(admin_exports, {
  AdminService: () => AdminService,
  ClusterDescription: () => ClusterDescription,
  ClusterRequest: () => ClusterRequest,
  DatabaseDescription: () => DatabaseDescription,
  DatabaseName: () => DatabaseName,
  Done: () => Done,
  JoinToken: () => JoinToken,
  NodeDescription: () => NodeDescription,
  ShardDescription: () => ShardDescription
});
import { BinaryReader as BinaryReader3, BinaryWriter as BinaryWriter3 } from "@bufbuild/protobuf/wire";
function createBaseDone() {
  return {};
}
var Done = {
  encode(_, writer = new BinaryWriter3()) {
    return writer;
  },
  decode(input, length) {
    const reader = input instanceof BinaryReader3 ? input : new BinaryReader3(input);
    const previousRecursionDepth = reader.__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    reader.__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === void 0 ? reader.len : reader.pos + length;
      const message = createBaseDone();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
        }
        if ((tag & 7) === 4 || tag === 0) {
          break;
        }
        reader.skip(tag & 7);
      }
      return message;
    } finally {
      reader.__tsProtoDecodeDepth = previousRecursionDepth;
    }
  },
  create(base) {
    return Done.fromPartial(base ?? {});
  },
  fromPartial(_) {
    const message = createBaseDone();
    return message;
  }
};
function createBaseDatabaseName() {
  return { name: "" };
}
var DatabaseName = {
  encode(message, writer = new BinaryWriter3()) {
    if (message.name !== "") {
      writer.uint32(10).string(message.name);
    }
    return writer;
  },
  decode(input, length) {
    const reader = input instanceof BinaryReader3 ? input : new BinaryReader3(input);
    const previousRecursionDepth = reader.__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    reader.__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === void 0 ? reader.len : reader.pos + length;
      const message = createBaseDatabaseName();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }
            message.name = reader.string();
            continue;
          }
        }
        if ((tag & 7) === 4 || tag === 0) {
          break;
        }
        reader.skip(tag & 7);
      }
      return message;
    } finally {
      reader.__tsProtoDecodeDepth = previousRecursionDepth;
    }
  },
  create(base) {
    return DatabaseName.fromPartial(base ?? {});
  },
  fromPartial(object) {
    const message = createBaseDatabaseName();
    message.name = object.name ?? "";
    return message;
  }
};
function createBaseClusterRequest() {
  return {};
}
var ClusterRequest = {
  encode(_, writer = new BinaryWriter3()) {
    return writer;
  },
  decode(input, length) {
    const reader = input instanceof BinaryReader3 ? input : new BinaryReader3(input);
    const previousRecursionDepth = reader.__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    reader.__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === void 0 ? reader.len : reader.pos + length;
      const message = createBaseClusterRequest();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
        }
        if ((tag & 7) === 4 || tag === 0) {
          break;
        }
        reader.skip(tag & 7);
      }
      return message;
    } finally {
      reader.__tsProtoDecodeDepth = previousRecursionDepth;
    }
  },
  create(base) {
    return ClusterRequest.fromPartial(base ?? {});
  },
  fromPartial(_) {
    const message = createBaseClusterRequest();
    return message;
  }
};
function createBaseJoinToken() {
  return { token: "" };
}
var JoinToken = {
  encode(message, writer = new BinaryWriter3()) {
    if (message.token !== "") {
      writer.uint32(10).string(message.token);
    }
    return writer;
  },
  decode(input, length) {
    const reader = input instanceof BinaryReader3 ? input : new BinaryReader3(input);
    const previousRecursionDepth = reader.__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    reader.__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === void 0 ? reader.len : reader.pos + length;
      const message = createBaseJoinToken();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }
            message.token = reader.string();
            continue;
          }
        }
        if ((tag & 7) === 4 || tag === 0) {
          break;
        }
        reader.skip(tag & 7);
      }
      return message;
    } finally {
      reader.__tsProtoDecodeDepth = previousRecursionDepth;
    }
  },
  create(base) {
    return JoinToken.fromPartial(base ?? {});
  },
  fromPartial(object) {
    const message = createBaseJoinToken();
    message.token = object.token ?? "";
    return message;
  }
};
function createBaseClusterDescription() {
  return { nodes: [], shards: [], databases: [], ca: "" };
}
var ClusterDescription = {
  encode(message, writer = new BinaryWriter3()) {
    for (const v of message.nodes) {
      NodeDescription.encode(v, writer.uint32(10).fork()).join();
    }
    for (const v of message.shards) {
      ShardDescription.encode(v, writer.uint32(18).fork()).join();
    }
    for (const v of message.databases) {
      DatabaseDescription.encode(v, writer.uint32(26).fork()).join();
    }
    if (message.ca !== "") {
      writer.uint32(34).string(message.ca);
    }
    return writer;
  },
  decode(input, length) {
    const reader = input instanceof BinaryReader3 ? input : new BinaryReader3(input);
    const previousRecursionDepth = reader.__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    reader.__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === void 0 ? reader.len : reader.pos + length;
      const message = createBaseClusterDescription();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }
            message.nodes.push(NodeDescription.decode(reader, reader.uint32()));
            continue;
          }
          case 2: {
            if (tag !== 18) {
              break;
            }
            message.shards.push(ShardDescription.decode(reader, reader.uint32()));
            continue;
          }
          case 3: {
            if (tag !== 26) {
              break;
            }
            message.databases.push(DatabaseDescription.decode(reader, reader.uint32()));
            continue;
          }
          case 4: {
            if (tag !== 34) {
              break;
            }
            message.ca = reader.string();
            continue;
          }
        }
        if ((tag & 7) === 4 || tag === 0) {
          break;
        }
        reader.skip(tag & 7);
      }
      return message;
    } finally {
      reader.__tsProtoDecodeDepth = previousRecursionDepth;
    }
  },
  create(base) {
    return ClusterDescription.fromPartial(base ?? {});
  },
  fromPartial(object) {
    const message = createBaseClusterDescription();
    message.nodes = object.nodes?.map((e) => NodeDescription.fromPartial(e)) || [];
    message.shards = object.shards?.map((e) => ShardDescription.fromPartial(e)) || [];
    message.databases = object.databases?.map((e) => DatabaseDescription.fromPartial(e)) || [];
    message.ca = object.ca ?? "";
    return message;
  }
};
function createBaseNodeDescription() {
  return { name: "", role: "", address: "", keeper: false, up: false };
}
var NodeDescription = {
  encode(message, writer = new BinaryWriter3()) {
    if (message.name !== "") {
      writer.uint32(10).string(message.name);
    }
    if (message.role !== "") {
      writer.uint32(18).string(message.role);
    }
    if (message.address !== "") {
      writer.uint32(26).string(message.address);
    }
    if (message.keeper !== false) {
      writer.uint32(32).bool(message.keeper);
    }
    if (message.up !== false) {
      writer.uint32(40).bool(message.up);
    }
    return writer;
  },
  decode(input, length) {
    const reader = input instanceof BinaryReader3 ? input : new BinaryReader3(input);
    const previousRecursionDepth = reader.__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    reader.__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === void 0 ? reader.len : reader.pos + length;
      const message = createBaseNodeDescription();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }
            message.name = reader.string();
            continue;
          }
          case 2: {
            if (tag !== 18) {
              break;
            }
            message.role = reader.string();
            continue;
          }
          case 3: {
            if (tag !== 26) {
              break;
            }
            message.address = reader.string();
            continue;
          }
          case 4: {
            if (tag !== 32) {
              break;
            }
            message.keeper = reader.bool();
            continue;
          }
          case 5: {
            if (tag !== 40) {
              break;
            }
            message.up = reader.bool();
            continue;
          }
        }
        if ((tag & 7) === 4 || tag === 0) {
          break;
        }
        reader.skip(tag & 7);
      }
      return message;
    } finally {
      reader.__tsProtoDecodeDepth = previousRecursionDepth;
    }
  },
  create(base) {
    return NodeDescription.fromPartial(base ?? {});
  },
  fromPartial(object) {
    const message = createBaseNodeDescription();
    message.name = object.name ?? "";
    message.role = object.role ?? "";
    message.address = object.address ?? "";
    message.keeper = object.keeper ?? false;
    message.up = object.up ?? false;
    return message;
  }
};
function createBaseShardDescription() {
  return { id: 0, nodes: [], rows: 0 };
}
var ShardDescription = {
  encode(message, writer = new BinaryWriter3()) {
    if (message.id !== 0) {
      writer.uint32(8).uint32(message.id);
    }
    for (const v of message.nodes) {
      writer.uint32(18).string(v);
    }
    if (message.rows !== 0) {
      writer.uint32(24).uint64(message.rows);
    }
    return writer;
  },
  decode(input, length) {
    const reader = input instanceof BinaryReader3 ? input : new BinaryReader3(input);
    const previousRecursionDepth = reader.__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    reader.__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === void 0 ? reader.len : reader.pos + length;
      const message = createBaseShardDescription();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 8) {
              break;
            }
            message.id = reader.uint32();
            continue;
          }
          case 2: {
            if (tag !== 18) {
              break;
            }
            message.nodes.push(reader.string());
            continue;
          }
          case 3: {
            if (tag !== 24) {
              break;
            }
            message.rows = longToNumber3(reader.uint64());
            continue;
          }
        }
        if ((tag & 7) === 4 || tag === 0) {
          break;
        }
        reader.skip(tag & 7);
      }
      return message;
    } finally {
      reader.__tsProtoDecodeDepth = previousRecursionDepth;
    }
  },
  create(base) {
    return ShardDescription.fromPartial(base ?? {});
  },
  fromPartial(object) {
    const message = createBaseShardDescription();
    message.id = object.id ?? 0;
    message.nodes = object.nodes?.map((e) => e) || [];
    message.rows = object.rows ?? 0;
    return message;
  }
};
function createBaseDatabaseDescription() {
  return { name: "", locked: false };
}
var DatabaseDescription = {
  encode(message, writer = new BinaryWriter3()) {
    if (message.name !== "") {
      writer.uint32(10).string(message.name);
    }
    if (message.locked !== false) {
      writer.uint32(16).bool(message.locked);
    }
    return writer;
  },
  decode(input, length) {
    const reader = input instanceof BinaryReader3 ? input : new BinaryReader3(input);
    const previousRecursionDepth = reader.__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    reader.__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === void 0 ? reader.len : reader.pos + length;
      const message = createBaseDatabaseDescription();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }
            message.name = reader.string();
            continue;
          }
          case 2: {
            if (tag !== 16) {
              break;
            }
            message.locked = reader.bool();
            continue;
          }
        }
        if ((tag & 7) === 4 || tag === 0) {
          break;
        }
        reader.skip(tag & 7);
      }
      return message;
    } finally {
      reader.__tsProtoDecodeDepth = previousRecursionDepth;
    }
  },
  create(base) {
    return DatabaseDescription.fromPartial(base ?? {});
  },
  fromPartial(object) {
    const message = createBaseDatabaseDescription();
    message.name = object.name ?? "";
    message.locked = object.locked ?? false;
    return message;
  }
};
var AdminService = {
  createDatabase: {
    path: "/colonnade.v1.Admin/CreateDatabase",
    requestStream: false,
    responseStream: false,
    requestSerialize: (value) => Buffer.from(DatabaseName.encode(value).finish()),
    requestDeserialize: (value) => DatabaseName.decode(value),
    responseSerialize: (value) => Buffer.from(Done.encode(value).finish()),
    responseDeserialize: (value) => Done.decode(value)
  },
  releaseDatabase: {
    path: "/colonnade.v1.Admin/ReleaseDatabase",
    requestStream: false,
    responseStream: false,
    requestSerialize: (value) => Buffer.from(DatabaseName.encode(value).finish()),
    requestDeserialize: (value) => DatabaseName.decode(value),
    responseSerialize: (value) => Buffer.from(Done.encode(value).finish()),
    responseDeserialize: (value) => Done.decode(value)
  },
  lockDatabase: {
    path: "/colonnade.v1.Admin/LockDatabase",
    requestStream: false,
    responseStream: false,
    requestSerialize: (value) => Buffer.from(DatabaseName.encode(value).finish()),
    requestDeserialize: (value) => DatabaseName.decode(value),
    responseSerialize: (value) => Buffer.from(Done.encode(value).finish()),
    responseDeserialize: (value) => Done.decode(value)
  },
  destroyDatabase: {
    path: "/colonnade.v1.Admin/DestroyDatabase",
    requestStream: false,
    responseStream: false,
    requestSerialize: (value) => Buffer.from(DatabaseName.encode(value).finish()),
    requestDeserialize: (value) => DatabaseName.decode(value),
    responseSerialize: (value) => Buffer.from(Done.encode(value).finish()),
    responseDeserialize: (value) => Done.decode(value)
  },
  createJoinToken: {
    path: "/colonnade.v1.Admin/CreateJoinToken",
    requestStream: false,
    responseStream: false,
    requestSerialize: (value) => Buffer.from(ClusterRequest.encode(value).finish()),
    requestDeserialize: (value) => ClusterRequest.decode(value),
    responseSerialize: (value) => Buffer.from(JoinToken.encode(value).finish()),
    responseDeserialize: (value) => JoinToken.decode(value)
  },
  describeCluster: {
    path: "/colonnade.v1.Admin/DescribeCluster",
    requestStream: false,
    responseStream: false,
    requestSerialize: (value) => Buffer.from(ClusterRequest.encode(value).finish()),
    requestDeserialize: (value) => ClusterRequest.decode(value),
    responseSerialize: (value) => Buffer.from(ClusterDescription.encode(value).finish()),
    responseDeserialize: (value) => ClusterDescription.decode(value)
  }
};
function longToNumber3(int64) {
  const num = globalThis.Number(int64.toString());
  if (num > globalThis.Number.MAX_SAFE_INTEGER) {
    throw new globalThis.Error("Value is larger than Number.MAX_SAFE_INTEGER");
  }
  if (num < globalThis.Number.MIN_SAFE_INTEGER) {
    throw new globalThis.Error("Value is smaller than Number.MIN_SAFE_INTEGER");
  }
  return num;
}

// packages/protocol/src/generated/colonnade/v1/node.ts
import { BinaryReader as BinaryReader4, BinaryWriter as BinaryWriter4 } from "@bufbuild/protobuf/wire";

// packages/protocol/src/grpc/handlers.ts
import { once } from "node:events";

// packages/protocol/src/grpc/status.ts
import { Metadata, status } from "@grpc/grpc-js";
var ERROR_TRAILER = "colonnade-error-bin";
var STATUS_CODES = {
  "0A": status.UNIMPLEMENTED,
  "22": status.INVALID_ARGUMENT,
  "28": status.UNAUTHENTICATED,
  "40": status.ABORTED,
  "42": status.INVALID_ARGUMENT,
  "42501": status.PERMISSION_DENIED,
  "53": status.RESOURCE_EXHAUSTED,
  "54": status.RESOURCE_EXHAUSTED,
  "57014": status.CANCELLED,
  XX: status.INTERNAL
};
function decodeError({ sqlstate, message, ...details }) {
  return new ColonnadeError(sqlstate, message, details);
}
function raisedError(failure) {
  const [trailer] = failure.metadata?.get(ERROR_TRAILER) ?? [];
  return trailer instanceof Buffer ? decodeError(Error2.decode(trailer)) : void 0;
}

// packages/protocol/src/grpc/peer.ts
import { once as once2 } from "node:events";
import {
  Client,
  connectivityState,
  Metadata as Metadata2,
  status as status2
} from "@grpc/grpc-js";
var PeerUnreachable = class extends ColonnadeError {
  peer;
  constructor(peer, sent, reason) {
    super(sent ? "08006" : "08001", `${sent ? "lost the connection to" : "cannot reach"} ${peer.name}: ${reason}`);
    this.peer = peer;
  }
};
var Peer = class {
  /** What errors call it, such as `node "a" at 10.0.0.1:50000`. */
  name;
  #connect;
  #headers;
  #connection;
  constructor(name, address, credentials, headers) {
    this.name = name;
    this.#headers = headers;
    const options = { ...CHANNEL_OPTIONS, "grpc.ssl_target_name_override": "colonnade" };
    this.#connect = () => new Client(`dns:${address}`, credentials, options);
  }
  async unary(method, request, options = {}) {
    const client = await this.#client(options.signal);
    const { path, requestSerialize: encode, responseDeserialize: decode2 } = method;
    return new Promise((resolve, reject) => {
      const cancel = () => call.cancel();
      const call = client.makeUnaryRequest(path, encode, decode2, request, this.#metadata(options), (failure, reply) => {
        options.signal?.removeEventListener("abort", cancel);
        if (failure) reject(this.#explain(failure, client, options));
        else resolve(reply);
      });
      options.signal?.addEventListener("abort", cancel);
    });
  }
  /** Leaving the loop early cancels the call. */
  async *stream(method, request, options = {}) {
    const client = await this.#client(options.signal);
    const { path, requestSerialize: encode, responseDeserialize: decode2 } = method;
    const call = client.makeServerStreamRequest(path, encode, decode2, request, this.#metadata(options));
    yield* this.#replies(call, client, options);
  }
  /** Sends with back-pressure. If `requests` throws, the call is cancelled and throws the same. */
  async *duplex(method, requests, options = {}) {
    const client = await this.#client(options.signal);
    const { path, requestSerialize: encode, responseDeserialize: decode2 } = method;
    const call = client.makeBidiStreamRequest(path, encode, decode2, this.#metadata(options));
    const over = new AbortController();
    const failed = new AbortController();
    send(call, requests, over.signal).catch((error) => failed.abort(error));
    const stop = () => failed.abort(options.signal?.reason);
    options.signal?.addEventListener("abort", stop);
    try {
      yield* this.#replies(call, client, { signal: failed.signal });
    } finally {
      options.signal?.removeEventListener("abort", stop);
      over.abort();
    }
  }
  /** Calls in progress go on. */
  close() {
    this.#connection?.close();
    this.#connection = void 0;
  }
  async *#replies(call, client, options) {
    const cancel = () => call.cancel();
    let ended = false;
    const outcome = new Promise((resolve) => {
      call.on("error", resolve);
      call.on("status", () => {
        ended = true;
        resolve(void 0);
      });
    });
    options.signal?.addEventListener("abort", cancel);
    try {
      for await (const reply of call.iterator({ destroyOnReturn: false })) {
        options.signal?.throwIfAborted();
        yield reply;
      }
      const failure = await outcome;
      if (failure) throw failure;
    } catch (failure) {
      throw this.#explain(failure, client, options);
    } finally {
      options.signal?.removeEventListener("abort", cancel);
      if (!ended) {
        cancel();
        call.resume();
      }
    }
  }
  async #client(signal) {
    signal?.throwIfAborted();
    const state = this.#connection?.getChannel().getConnectivityState(false);
    if (state === connectivityState.TRANSIENT_FAILURE) this.close();
    this.#connection ??= this.#connect();
    const client = this.#connection;
    if (state !== connectivityState.READY) await abortable(this.#ready(client), signal);
    return client;
  }
  async #ready(client) {
    const channel = client.getChannel();
    const deadline = Date.now() + CONNECT_TIMEOUT_MS;
    for (let state = channel.getConnectivityState(true); state !== connectivityState.READY; ) {
      const refused = state === connectivityState.TRANSIENT_FAILURE || state === connectivityState.SHUTDOWN;
      if (refused || await new Promise((resolve) => channel.watchConnectivityState(state, deadline, resolve))) {
        this.#forget(client);
        const reason = refused ? "it is not accepting connections" : `timed out after ${CONNECT_TIMEOUT_MS / 1e3} s`;
        throw new PeerUnreachable(this, false, reason);
      }
      state = channel.getConnectivityState(true);
    }
  }
  #forget(client) {
    if (this.#connection === client) this.close();
  }
  #metadata(options) {
    const metadata = new Metadata2();
    for (const [name, value] of Object.entries({ ...this.#headers, ...options.headers })) metadata.set(name, value);
    return metadata;
  }
  #explain(failure, client, { signal }) {
    if (signal?.aborted) return signal.reason;
    const raised = raisedError(failure);
    if (raised) return raised;
    if (failure.code === status2.RESOURCE_EXHAUSTED) return new ColonnadeError("54000", failure.details);
    if (failure.code === status2.UNIMPLEMENTED) {
      return new ColonnadeError("08P01", `${this.name} does not serve this call: ${failure.details}`);
    }
    this.#forget(client);
    return new PeerUnreachable(this, true, "it stopped, or timed out");
  }
};
async function send(call, requests, over) {
  for await (const request of requests) {
    if (over.aborted) return;
    if (!call.write(request) && !await once2(call, "drain", { signal: over }).catch(() => false)) return;
  }
  call.end();
}

// packages/protocol/src/scram.ts
import { createHash, createHmac, pbkdf2, randomBytes, timingSafeEqual } from "node:crypto";
import { promisify } from "node:util";
var SCRAM_ITERATIONS = 4096;
var MAX_ITERATIONS = 1e6;
var hmac = (key, text) => createHmac("sha256", key).update(text).digest();
var sha256 = (bytes) => createHash("sha256").update(bytes).digest();
var xor = (a, b) => Buffer.from(a.map((byte, index) => byte ^ (b[index] ?? 0)));
var decode = (base64) => Buffer.from(base64, "base64");
var newNonce = () => randomBytes(18).toString("base64");
var malformed = () => new ColonnadeError("08P01", "malformed SCRAM message");
function sameSecret(a, b) {
  return timingSafeEqual(sha256(Buffer.from(a)), sha256(Buffer.from(b)));
}
function attribute(message, name) {
  const part = message.split(",").find((item) => item.startsWith(`${name}=`));
  if (part === void 0) throw malformed();
  return part.slice(name.length + 1);
}
async function deriveKeys(password, salt, iterations) {
  const salted = await promisify(pbkdf2)(password.normalize("NFKC"), decode(salt), iterations, 32, "sha256");
  return [hmac(salted, "Client Key"), hmac(salted, "Server Key")];
}
function binding(certificate) {
  const header = certificate ? "p=tls-server-end-point,," : "n,,";
  const bound = Buffer.concat([Buffer.from(header), certificate ? sha256(certificate) : Buffer.alloc(0)]);
  return { header, attribute: bound.toString("base64") };
}
function scramClient(user, password, certificate, nonce = newNonce()) {
  const channel = binding(certificate);
  const bare = `n=${user.replaceAll("=", "=3D").replaceAll(",", "=2C")},r=${nonce}`;
  return {
    first: channel.header + bare,
    async answer(serverFirst) {
      const fullNonce = attribute(serverFirst, "r");
      const iterations = Number(attribute(serverFirst, "i"));
      const sound = Number.isInteger(iterations) && iterations >= SCRAM_ITERATIONS && iterations <= MAX_ITERATIONS;
      if (!sound || !fullNonce.startsWith(nonce)) throw malformed();
      const [clientKey, serverKey] = await deriveKeys(password, attribute(serverFirst, "s"), iterations);
      const unproven = `c=${channel.attribute},r=${fullNonce}`;
      const exchange = `${bare},${serverFirst},${unproven}`;
      return {
        final: `${unproven},p=${xor(clientKey, hmac(sha256(clientKey), exchange)).toString("base64")}`,
        verify(serverFinal) {
          if (sameSecret(decode(attribute(serverFinal, "v")), hmac(serverKey, exchange))) return;
          throw new ColonnadeError("28000", "the server could not prove that it knows this login");
        }
      };
    }
  };
}

// packages/protocol/src/units.ts
var MILLISECONDS = new Map(Object.entries({ "": 1, ms: 1, s: 1e3, min: 6e4, h: 36e5, d: 864e5 }));
var BYTES = new Map(Object.entries({ kb: 2 ** 10, mb: 2 ** 20, gb: 2 ** 30, tb: 2 ** 40 }));
var MAX_MILLISECONDS = 2 ** 31 - 1;

// scripts/bench/bare-call.ts
var same = (bytes) => bytes;
var ECHO = {
  path: "/bench.Bare/Echo",
  requestStream: false,
  responseStream: false,
  requestSerialize: same,
  requestDeserialize: same,
  responseSerialize: same,
  responseDeserialize: same
};

export {
  abortable,
  ColonnadeError,
  hasCode,
  present,
  DEFAULT_PORT,
  parseAddress,
  formatAddress,
  isLoopback,
  query_exports,
  queryCommand,
  insertCommand,
  flight_exports,
  admin_exports,
  CONNECT_TIMEOUT_MS,
  DATABASE_HEADER,
  SESSION_HEADER,
  CHANNEL_OPTIONS,
  SERVER_OPTIONS,
  PeerUnreachable,
  Peer,
  scramClient,
  ECHO
};
//# sourceMappingURL=chunk-MFMGI7HX.js.map
