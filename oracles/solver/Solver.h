// Puts queries to Z3, and remembers its answers.

#ifndef ASSAY_ORACLES_SOLVER_SOLVER_H
#define ASSAY_ORACLES_SOLVER_SOLVER_H

#include "oracles/solver/Query.h"

#include <chrono>
#include <memory>

namespace assay::proof {

/// What one proof has left to spend.
struct Allowance {
  uint64_t effort;
  /// No one query gets more.
  uint64_t effortPerQuery = effort;
  std::chrono::steady_clock::time_point deadline =
      std::chrono::steady_clock::time_point::max();

  bool isLate() const { return std::chrono::steady_clock::now() >= deadline; }
};

struct Answer {
  enum Result { Holds, Fails, Unknown };

  Result result = Unknown;
  /// If it fails in floats or integers, the bits of each variable.
  std::vector<uint64_t> model;
};

class Solver {
public:
  Solver();
  ~Solver();

  /// Tries floats as uninterpreted functions, then as `equality` needs them.
  Answer ask(const Query &query, Equality equality, Allowance &allowance);
  /// The exact question, put in IEEE floats alone and never remembered.
  Answer::Result askInIeee(const Query &query, Allowance &allowance);

private:
  class Session;
  struct Memory {
    Answer answer;
    /// The effort that Z3 was allowed.
    uint64_t limit;
  };

  Session &session();

  std::unique_ptr<Session> current;
  llvm::StringMap<Memory> memory;
};

} // namespace assay::proof

#endif // ASSAY_ORACLES_SOLVER_SOLVER_H
