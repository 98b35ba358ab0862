// Lets a test drive Arrow's own Flight SQL client. A request is a line of words between tabs, and its reply is a line
// that starts with "ok" or "error". Rows go to the file that is named on the command line.
#include <arrow/api.h>
#include <arrow/extension/uuid.h>
#include <arrow/flight/sql/api.h>
#include <arrow/flight/sql/server.h>
#include <arrow/io/file.h>
#include <arrow/ipc/api.h>
#include <arrow/json/from_string.h>

#include <iostream>
#include <sstream>

using namespace arrow;
using namespace arrow::flight;
using namespace arrow::flight::sql;
using Words = std::vector<std::string>;
using Reply = arrow::Result<std::string>;

namespace {

const std::map<std::string, std::shared_ptr<DataType>> kTypes = {
    {"bool", boolean()},
    {"int16", int16()},
    {"int32", int32()},
    {"int64", int64()},
    {"float", float32()},
    {"double", float64()},
    {"decimal(38,10)", decimal128(38, 10)},
    {"string", utf8()},
    {"binary", binary()},
    {"uuid", fixed_size_binary(16)},
    {"date", date32()},
    {"time", time64(TimeUnit::MICRO)},
    {"timestamp", timestamp(TimeUnit::MICRO)},
    {"timestamptz", timestamp(TimeUnit::MICRO, "UTC")},
    {"interval", month_day_nano_interval()},
    {"list<int32>", list(int32())},
    {"list<string>", list(utf8())},
};

std::string output;
FlightCallOptions options;
std::unique_ptr<FlightSqlClient> client;
Transaction transaction = no_transaction();
Savepoint savepoint("");
std::shared_ptr<PreparedStatement> prepared;
std::unique_ptr<FlightInfo> info;
std::shared_ptr<RecordBatch> given;
std::shared_ptr<Table> fetched;

// A dash stands for an argument that is left out.
const std::string* Pointer(const std::string& word) { return word == "-" ? nullptr : &word; }
std::optional<std::string> Optional(const std::string& word) {
  return word == "-" ? std::nullopt : std::optional(word);
}

Reply Done(Status status) { return status.ok() ? Reply(std::string()) : Reply(status); }
Reply Count(arrow::Result<int64_t> count) { return count.Map([](int64_t value) { return std::to_string(value); }); }

Status ClosePrepared() { return prepared ? std::exchange(prepared, nullptr)->Close(options) : Status::OK(); }

Reply LogIn(const Words& words) {
  ARROW_RETURN_NOT_OK(ClosePrepared());
  ARROW_ASSIGN_OR_RAISE(auto location, Location::Parse(words[1]));
  auto settings = FlightClientOptions::Defaults();
  settings.tls_root_certs = words[5];
  std::replace(settings.tls_root_certs.begin(), settings.tls_root_certs.end(), ',', '\n');
  ARROW_ASSIGN_OR_RAISE(auto flight, FlightClient::Connect(location, settings));
  ARROW_ASSIGN_OR_RAISE(auto bearer, flight->AuthenticateBasicToken({}, words[2], words[3]));
  options.headers = {bearer, {"database", words[4]}};
  client = std::make_unique<FlightSqlClient>(std::move(flight));
  return "";
}

// Makes the batch for a later request. Each column is a name, a type and a JSON array.
Reply Give(const Words& words) {
  FieldVector fields;
  ArrayVector columns;
  for (size_t at = 1; at < words.size(); at += 3) {
    ARROW_ASSIGN_OR_RAISE(auto column, json::ArrayFromJSONString(kTypes.at(words[at + 1]), words[at + 2]));
    if (words[at + 1] == "uuid") column = ExtensionType::WrapArray(extension::uuid(), column);
    fields.push_back(field(words[at], column->type()));
    columns.push_back(column);
  }
  given = RecordBatch::Make(schema(fields), columns[0]->length(), columns);
  return "";
}

// As ADBC does, this insists that the stream has the schema that was announced.
Reply Fetch(const std::shared_ptr<Schema>& specified = nullptr) {
  ipc::DictionaryMemo memo;
  ARROW_ASSIGN_OR_RAISE(auto announced, info->GetSchema(&memo));
  ARROW_ASSIGN_OR_RAISE(fetched, Table::MakeEmpty(announced));
  for (const auto& endpoint : info->endpoints()) {
    ARROW_ASSIGN_OR_RAISE(auto stream, client->DoGet(options, endpoint.ticket));
    ARROW_ASSIGN_OR_RAISE(fetched, stream->ToTable());
  }
  ARROW_RETURN_NOT_OK(fetched->ValidateFull());
  for (const auto& expected : {announced, specified}) {
    if (!expected || fetched->schema()->Equals(expected)) continue;
    return Status::Invalid("expected ", expected->ToString(), " but got ", fetched->schema()->ToString());
  }
  ARROW_ASSIGN_OR_RAISE(auto file, io::FileOutputStream::Open(output));
  ARROW_ASSIGN_OR_RAISE(auto writer, ipc::MakeStreamWriter(file, fetched->schema()));
  ARROW_RETURN_NOT_OK(writer->WriteTable(*fetched));
  return Done(writer->Close());
}

Reply Keep(arrow::Result<std::unique_ptr<FlightInfo>> result) { return Done(std::move(result).Value(&info)); }

Reply List(arrow::Result<std::unique_ptr<FlightInfo>> result, const std::shared_ptr<Schema>& specified) {
  ARROW_RETURN_NOT_OK(Keep(std::move(result)));
  return Fetch(specified);
}

Reply Compare() {
  ARROW_ASSIGN_OR_RAISE(auto batch, fetched->CombineChunksToBatch());
  for (int at = 0; at < given->num_columns(); at++) {
    if (given->column(at)->Equals(batch->column(at), EqualOptions().nans_equal(true))) continue;
    return Status::Invalid(given->column_name(at), given->column(at)->Diff(*batch->column(at)));
  }
  return "equal";
}

Reply Ingest(const Words& words) {
  const TableDefinitionOptions definition{TableDefinitionOptionsTableNotExistOption(std::stoi(words[3])),
                                          TableDefinitionOptionsTableExistsOption(std::stoi(words[4]))};
  std::unordered_map<std::string, std::string> extra;
  for (size_t at = 5; at < words.size(); at += 2) extra[words[at]] = words[at + 1];
  const bool temporary = extra.erase("temporary");
  ARROW_ASSIGN_OR_RAISE(auto reader, RecordBatchReader::Make({given}));
  return Count(client->ExecuteIngest(options, reader, definition, words[2], Optional(words[1]), std::nullopt,
                                     temporary, transaction, extra));
}

Reply Prepare(const std::string& sql) {
  ARROW_RETURN_NOT_OK(ClosePrepared());
  ARROW_ASSIGN_OR_RAISE(prepared, client->Prepare(options, sql, transaction));
  return prepared->parameter_schema()->ToString() + " -> " + prepared->dataset_schema()->ToString();
}

Reply Describe(const std::string& sql) {
  ipc::DictionaryMemo memo;
  ARROW_ASSIGN_OR_RAISE(auto result, client->GetExecuteSchema(options, sql, transaction));
  ARROW_ASSIGN_OR_RAISE(auto described, result->GetSchema(&memo));
  return described->ToString();
}

Reply Tables(const Words& words) {
  const Words types(words.begin() + 5, words.end());
  const bool schemas = words[4] == "true";
  return List(client->GetTables(options, Pointer(words[1]), Pointer(words[2]), Pointer(words[3]), schemas, &types),
              schemas ? SqlSchema::GetTablesSchemaWithIncludedSchema() : SqlSchema::GetTablesSchema());
}

Reply SqlInfo(const Words& words) {
  std::vector<int> ids;
  for (size_t at = 1; at < words.size(); at++) ids.push_back(std::stoi(words[at]));
  return List(client->GetSqlInfo(options, ids), SqlSchema::GetSqlInfoSchema());
}

Reply Serve(const Words& words) {
  const auto& verb = words[0];
  const auto table = [&](int at) { return TableRef{std::nullopt, std::nullopt, words[at]}; };
  if (verb == "login") return LogIn(words);
  if (verb == "give") return Give(words);
  if (verb == "execute") return Keep(client->Execute(options, words[1], transaction));
  if (verb == "fetch") return Fetch();
  if (verb == "compare") return Compare();
  if (verb == "describe") return Describe(words[1]);
  if (verb == "update") return Count(client->ExecuteUpdate(options, words[1], transaction));
  if (verb == "ingest") return Ingest(words);
  if (verb == "substrait") return Keep(client->ExecuteSubstrait(options, {"plan", "0.1.0"}));
  if (verb == "close-session") return Done(client->CloseSession(options, {}).status());

  if (verb == "prepare") return Prepare(words[1]);
  if (verb == "bind") return Done(prepared->SetParameters(given));
  if (verb == "execute-prepared") return Keep(prepared->Execute(options));
  if (verb == "update-prepared") return Count(prepared->ExecuteUpdate(options));

  if (verb == "begin") return Done(client->BeginTransaction(options).Value(&transaction));
  if (verb == "commit") return Done(client->Commit(options, transaction));
  if (verb == "rollback") return Done(client->Rollback(options, transaction));
  if (verb == "savepoint") return Done(client->BeginSavepoint(options, transaction, "a name").Value(&savepoint));
  if (verb == "release") return Done(client->Release(options, savepoint));
  if (verb == "rollback-to") return Done(client->Rollback(options, savepoint));
  if (verb == "transaction") return std::exchange(transaction, Transaction(words[1])).transaction_id();

  if (verb == "info") return SqlInfo(words);
  if (verb == "tables") return Tables(words);
  if (verb == "types") return List(client->GetXdbcTypeInfo(options), SqlSchema::GetXdbcTypeInfoSchema());
  if (verb == "catalogs") return List(client->GetCatalogs(options), SqlSchema::GetCatalogsSchema());
  if (verb == "table-types") return List(client->GetTableTypes(options), SqlSchema::GetTableTypesSchema());
  if (verb == "schemas")
    return List(client->GetDbSchemas(options, Pointer(words[1]), Pointer(words[2])), SqlSchema::GetDbSchemasSchema());
  if (verb == "primary-keys") return List(client->GetPrimaryKeys(options, table(1)), SqlSchema::GetPrimaryKeysSchema());
  if (verb == "imported-keys")
    return List(client->GetImportedKeys(options, table(1)), SqlSchema::GetImportedKeysSchema());
  if (verb == "exported-keys")
    return List(client->GetExportedKeys(options, table(1)), SqlSchema::GetExportedKeysSchema());
  if (verb == "cross-reference")
    return List(client->GetCrossReference(options, table(1), table(2)), SqlSchema::GetCrossReferenceSchema());
  return Status::Invalid("no such request: ", verb);
}

}  // namespace

int main(int, char** arguments) {
  output = arguments[1];
  for (std::string line; std::getline(std::cin, line);) {
    Words words;
    std::istringstream split(line + '\t');
    for (std::string word; std::getline(split, word, '\t');) words.push_back(word);
    const Reply result = Serve(words);
    std::string reply = result.ok() ? "ok " + *result : "error " + result.status().ToString();
    std::replace(reply.begin(), reply.end(), '\n', ' ');
    std::cout << reply << std::endl;
  }
  // The destructors would call a server that may be gone.
  std::_Exit(0);
}
