#include "functions/json/scanner.h"
#include "types/jsonb/text.h"

namespace colonnade::pg::jsonb {
namespace {

struct Printer {
  const bool pretty;
  std::string out = "";

  void NewLine(int depth) {
    if (pretty) out.append("\n").append(4 * depth, ' ');
  }

  void Append(Value value, int depth) {
    CheckSize(out.size());
    if (value.Is(Kind::kString)) out += QuoteJson(value.text());
    else if (value.Is(Kind::kNumber)) out += value.text();
    else if (value.IsScalar()) out += value.Is(Kind::kNull) ? "null" : value.Is(Kind::kTrue) ? "true" : "false";
    else AppendContainer(value, depth);
  }

  void AppendContainer(Value value, int depth) {
    const bool is_object = value.Is(Kind::kObject);
    out += is_object ? '{' : '[';
    for (size_t at = 0; at < value.size(); at++) {
      if (at > 0) out += pretty ? "," : ", ";
      NewLine(depth + 1);
      if (is_object) out.append(QuoteJson(value.KeyAt(at))).append(": ");
      Append(value.At(at), depth + 1);
    }
    NewLine(depth);
    out += is_object ? '}' : ']';
  }
};

}  // namespace

std::string Write(Value value, bool pretty) {
  Printer printer{pretty};
  printer.Append(value, 0);
  return std::move(printer.out);
}

}  // namespace colonnade::pg::jsonb
