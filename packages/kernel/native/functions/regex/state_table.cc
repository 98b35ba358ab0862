#include "functions/regex/state_table.h"

namespace colonnade::pg {
namespace {

constexpr size_t kLongestProgram = 1000;
// Room is counted in remembered characters beyond ASCII.
constexpr int kRoomOfState = 32;

}  // namespace

bool StateTable::Suits(const Program &program) {
  return program.size() <= kLongestProgram && std::all_of(program.begin(), program.end(), [](Instruction one) {
           if (!one.node || one.node->kind == RegexNode::kCharacter) return true;
           return one.node->kind == RegexNode::kAnchor &&
                  (one.node->anchor == Anchor::kStart || one.node->anchor == Anchor::kEnd);
         });
}

bool StateTable::Follow(std::vector<int> threads, bool at_start, bool at_end, std::vector<int> &waiting) const {
  std::vector<bool> visited(program_.size() + 1);
  while (!threads.empty()) {
    const int next = threads.back();
    threads.pop_back();
    if (visited[next]) continue;
    visited[next] = true;
    if (next == part_.last) continue;
    const Instruction &instruction = program_[next];
    if (!instruction.node) threads.insert(threads.end(), {instruction.next, instruction.other});
    else if (instruction.node->kind == RegexNode::kCharacter) waiting.push_back(next);
    else if (instruction.node->anchor == Anchor::kStart ? at_start : at_end) threads.push_back(instruction.next);
  }
  return visited[part_.last];
}

StateTable::State *StateTable::StateOf(const std::vector<int> &arrived, bool at_start) {
  if (auto known = states_.find({at_start, arrived}); known != states_.end()) return &known->second;
  if (room_ < kRoomOfState) return nullptr;
  room_ -= kRoomOfState;
  State state;
  std::vector<int> unread;
  state.accepts = Follow(arrived, at_start, false, state.waiting);
  state.accepts_at_end = Follow(arrived, at_start, true, unread);
  state.stuck = state.waiting.empty() && !floating_;
  std::sort(state.waiting.begin(), state.waiting.end());
  return &(states_[{at_start, arrived}] = std::move(state));
}

StateTable::State *StateTable::Learn(State &state, Text character) {
  CheckCancelled();
  size_t at = 0;
  const char32_t c = NextCodePoint(character, at);
  if (auto known = state.after_wide.find(c); known != state.after_wide.end()) return known->second;
  if (c >= 128 && room_-- <= 0) return room_ = 0, nullptr;
  std::vector<int> arrived;
  if (floating_) arrived.push_back(part_.first);
  for (int thread : state.waiting) {
    if (program_[thread].node->set.Has(c)) arrived.push_back(thread + 1);
  }
  State *next = StateOf(arrived, false);
  if (next) (c < 128 ? state.after_ascii[c] : state.after_wide[c]) = next;
  return next;
}

}  // namespace colonnade::pg
