// Follows one path through one document. Items are views of the document, the variables or what this has computed.
#pragma once

#include <deque>

#include "types/jsonpath/numbers.h"
#include "types/jsonpath/syntax.h"

namespace colonnade::pg::jsonpath {

using jsonb::Kind;
using jsonb::Value;
using Items = std::vector<Value>;

class Evaluation {
 public:
  Evaluation(const Path &path, Value document, Value variables, bool silent);

  // Unless it is silent, each fails at an error. If it is, `Find` gives the items before that, and `Exists` nothing.
  Items Find();
  std::optional<bool> Exists();

 private:
  // What depends on the place in the path.
  struct Place {
    Value current;
    // The index that `last` stands for.
    int64_t last = 0;
    // An item of the wrong shape is skipped, and is no error.
    bool lenient;
    // A PathError will be caught.
    bool quiet;
    int depth = 0;
  };

  // The steps that an item has yet to take, and where it then goes. With nowhere to go, one item is enough.
  struct Rest {
    const Node *step, *end;
    Items *found;

    Rest Next() const { return {step + 1, end, found}; }
  };

  // Each of these tells whether the search is over.
  bool Run(const Node &node, Place place, Items *found);
  bool RunSign(const Node &node, const Place &place, Rest rest);
  bool Pass(Value item, Place place, Rest rest, bool unwraps = true);
  bool PassEach(Value container, const Place &place, Rest rest, bool unwraps = true);
  bool TakeSubscripts(Value item, Place place, Rest rest);
  bool TakeDescendants(Value item, Place place, Rest rest, uint32_t level);
  bool TakeMethod(Value item, const Place &place, Rest rest);
  bool TakeKeyValues(Value object, const Place &place, Rest rest);

  // In lax mode, an array among the items is replaced by its elements.
  Items Unwrapped(const Node &node, const Place &place);
  int32_t Index(const Node &node, const Place &place);
  bool Yields(const Node &node, const Place &place);

  // Nothing stands for "unknown".
  std::optional<bool> Test(const Node &node, Place place);
  std::optional<bool> TestPairs(const Node &node, const Place &place);

  Value Keep(std::string stored);
  Value Integer(int64_t number) { return Keep(jsonb::ScalarOf(Kind::kNumber, std::to_string(number))); }
  Place Start() const { return {document_, 0, !path_.strict, silent_}; }
  static void Deepen(Place &place);

  const Path &path_;
  const Value document_, variables_;
  const bool silent_;
  std::deque<std::string> computed_;
  uint64_t computed_bytes_ = 0;
  int64_t objects_made_ = 0;
};

}  // namespace colonnade::pg::jsonpath
