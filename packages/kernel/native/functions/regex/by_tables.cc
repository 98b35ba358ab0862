// Answers an automaton's questions from state tables, which try one start at a time. Where that would read the text too
// often, or the tables are full, the threads answer instead. So the time stays proportional to the text.
#include "functions/regex/automaton.h"

namespace colonnade::pg {
namespace {

// In characters read, for a text of this length.
int64_t Allowance(size_t length) { return 16 * length + 256; }

}  // namespace

StateTable *Automaton::TableOf(Part part, bool floating) {
  if (room_ <= 0) return nullptr;
  return &tables_.try_emplace({part.first, part.last, floating}, program_, part, floating, room_).first->second;
}

size_t Automaton::NextOpening(Text text, size_t at) const {
  if (anchored_ && at > 0) return Text::npos;
  if (!openings_) return at;
  auto opens = [&](char c) { return c & 0x80 ? openings_->HasAnyWide() && !IsContinuation(c) : openings_->Has(c); };
  return std::find_if(text.begin() + at, text.end(), opens) - text.begin();
}

std::optional<bool> Automaton::OccursByTable(Text text, size_t from) {
  StateTable *table = TableOf(Whole(), !anchored_);
  if (!table) return std::nullopt;
  if ((from = NextOpening(text, from)) > text.size()) return false;
  bool found = false;
  if (!table->Run(text, {from, text.size()}, [&](size_t) { return !(found = true); })) return std::nullopt;
  return found;
}

bool Automaton::Occurs(Text text) {
  const auto known = OccursByTable(text, 0);
  return known ? *known : SearchByThreads(text, 0, Preference::kNone).has_value();
}

std::optional<Span> Automaton::Search(Text text, size_t from, Preference preference) {
  StateTable *table = preference == Preference::kNone ? nullptr : TableOf(Whole());
  if (!table) return SearchByThreads(text, from, preference);
  for (int64_t allowance = Allowance(text.size() - from); allowance > 0; pace_.Step()) {
    if ((from = NextOpening(text, from)) > text.size()) return std::nullopt;
    size_t end = Text::npos;
    const auto stop =
        table->Run(text, {from, text.size()}, [&](size_t at) { return end = at, preference == Preference::kLongest; });
    if (!stop) break;
    if (end != Text::npos) return Span{from, end};
    if (from == text.size()) return std::nullopt;
    allowance -= *stop - from;
    from = Advance(text, from);
  }
  return OccursByTable(text, from) == false ? std::nullopt : SearchByThreads(text, from, preference);
}

std::vector<size_t> Automaton::Ends(Part part, Text text, Span span) {
  std::vector<size_t> ends;
  ends.reserve(32);
  StateTable *table = TableOf(part);
  if (table && table->Run(text, span, [&](size_t at) { return ends.push_back(at), true; })) return ends;
  return EndsByThreads(part, text, span);
}

std::optional<size_t> Automaton::Start(Part part, Text text, const std::vector<size_t> &starts, size_t end, bool last) {
  if (starts.empty()) return std::nullopt;
  StateTable *table = TableOf(part);
  int64_t allowance = Allowance(end - starts[0]);
  for (size_t tried = 0; table && allowance > 0; tried++, pace_.Step()) {
    if (tried == starts.size()) return std::nullopt;
    const size_t start = starts[last ? starts.size() - 1 - tried : tried];
    size_t reached = Text::npos;
    const auto stop = table->Run(text, {start, end}, [&](size_t at) { return reached = at, true; });
    if (!stop) break;
    if (reached == end) return start;
    allowance -= *stop - start;
  }
  return StartByThreads(part, text, starts, end, last);
}

}  // namespace colonnade::pg
