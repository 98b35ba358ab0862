#pragma once

#include <map>
#include <unordered_map>

#include "functions/regex/program.h"
#include "functions/text/characters.h"

namespace colonnade::pg {

// Runs a part of a program with one look-up for each character, by remembering where each set of threads goes on to.
// It tells only where matches end. The program may have no lookaround, and no anchors but those of the whole text.
class StateTable {
 public:
  // A `floating` table starts a thread at every character. `room` counts down what all the tables may still remember.
  StateTable(const Program &program, Part part, bool floating, int &room)
      : program_(program), part_(part), floating_(floating), room_(room) {}

  static bool Suits(const Program &program);

  // Calls `accept(end)` for each match from the span's start, for as long as that gives true.
  // Gives the place where it stopped, or nothing if it ran out of room.
  template <class Accept>
  std::optional<size_t> Run(Text text, Span span, Accept accept) {
    State *&first = first_[span.begin == 0];
    if (!first && !(first = StateOf({part_.first}, span.begin == 0))) return std::nullopt;
    State *state = first;
    size_t at = span.begin;
    while (at < span.end) {
      if ((state->accepts && !accept(at)) || state->stuck) return at;
      if (at % 65536 == 65535) CheckCancelled();
      const unsigned char byte = text[at];
      if (State *known = byte < 128 ? state->after_ascii[byte] : nullptr) state = known, at++;
      else if (!(state = Learn(*state, CharacterAt(text, at)))) return std::nullopt;
      else at = Advance(text, at);
    }
    if (at == text.size() ? state->accepts_at_end : state->accepts) accept(at);
    return at;
  }

 private:
  struct State {
    bool accepts = false, accepts_at_end = false, stuck = false;
    State *after_ascii[128] = {};
    std::unordered_map<char32_t, State *> after_wide;
    // The instructions that read the next character.
    std::vector<int> waiting;
  };

  // Both give null when there is no room.
  State *StateOf(const std::vector<int> &arrived, bool at_start);
  State *Learn(State &state, Text character);
  // Tells whether the threads reach the part's end.
  bool Follow(std::vector<int> threads, bool at_start, bool at_end, std::vector<int> &waiting) const;

  const Program &program_;
  const Part part_;
  const bool floating_;
  int &room_;
  State *first_[2] = {};
  std::map<std::pair<bool, std::vector<int>>, State> states_;
};

}  // namespace colonnade::pg
