version: v2
clean: true
inputs:
  - directory: proto
plugins:
  - local: protoc-gen-ts_proto
    out: packages/protocol/src/generated
    opt:
      - outputServices=grpc-js
      - outputClientImpl=false
      - outputJsonMethods=false
      - oneof=unions-value
      - importSuffix=.ts
      - esModuleInterop=true
      - exportCommonSymbols=false
      - enumsAsLiterals=true
      - unrecognizedEnum=false
      - useJsTypeOverride=true
