#pragma once

#include <deque>

#include "functions/regex/state_table.h"

namespace colonnade::pg {

// Runs all paths through a part of an expression at once, in time proportional to the text times the part.
class Automaton {
 public:
  // Expands the tree's repetitions into copies, and notes each node's instructions. The tree must outlive this.
  explicit Automaton(RegexNode &root);

  // The first place, from `at` on, where a match may begin.
  size_t NextOpening(Text text, size_t at) const;
  bool Occurs(Text text);
  // Of the matches that begin at `from` or later, one of those that begin first. kNone gives whichever is found first.
  std::optional<Span> Search(Text text, size_t from, Preference preference);
  // Where the matches that begin with the span, and lie within it, end.
  std::vector<size_t> Ends(Part part, Text text, Span span);
  // The first or the last of the sorted starts from which the part matches up to `end`.
  std::optional<size_t> Start(Part part, Text text, const std::vector<size_t> &starts, size_t end, bool last);

 private:
  struct Thread {
    int at;
    size_t start;
  };
  struct Workspace {
    std::vector<Thread> waiting, arrived;
    std::vector<int> stack;
    std::vector<uint64_t> visited;
    uint64_t step = 0;
  };

  void Compile(RegexNode &node);
  void CompileRepeat(RegexNode &node);
  int Emit(const RegexNode *node);
  void FindOpenings();
  bool Holds(const RegexNode &node, Text text, size_t at);
  size_t LookbehindStart(Part part, Text text, size_t at) const;
  Part Whole() const { return {0, static_cast<int>(program_.size())}; }

  // Null if tables do not suit the program, or are full.
  StateTable *TableOf(Part part, bool floating = false);
  std::optional<bool> OccursByTable(Text text, size_t from);

  std::optional<Span> SearchByThreads(Text text, size_t from, Preference preference);
  std::vector<size_t> EndsByThreads(Part part, Text text, Span span);
  std::optional<size_t> StartByThreads(Part part, Text text, const std::vector<size_t> &starts, size_t end, bool last);
  template <class Policy>
  void Run(Part part, Text text, Span span, Policy &policy);

  Program program_;
  size_t nodes_ = 0;
  // The bytes that a match can begin with, unless it can be empty.
  std::optional<CharacterSet> openings_;
  bool anchored_ = false;
  std::map<std::tuple<int, int, bool>, StateTable> tables_;
  int room_ = 0;
  // One for each level of lookaround.
  std::deque<Workspace> workspaces_;
  size_t level_ = 0;
  Pace pace_;
};

}  // namespace colonnade::pg
