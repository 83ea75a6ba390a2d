// Lets jobs work side by side, and keeps their pace from changing the result.
//
// Tasks are planned in one order, and their results are taken in in that same
// order. Each is planned when a fixed earlier one has been taken in, so it sees
// the same knowledge however many jobs there are.

#ifndef ASSAY_FUZZERS_SCHEDULE_H
#define ASSAY_FUZZERS_SCHEDULE_H

#include "fuzzers/Tasks.h"

namespace assay {

/// One thread uses it at a time.
class Schedule {
public:
  /// `plan` gives nothing if there is no work until more results are in.
  Schedule(std::function<std::optional<Task>()> plan,
           std::function<void(Task &)> takeIn);

  /// Null if all that is planned is taken.
  Task *claim();
  void finish(Task &task);
  bool isEmpty() const { return slots.empty(); }
  /// Takes in what is finished, past the tasks that will never be.
  void close();

private:
  struct Slot {
    Task task;
    enum { Open, Claimed, Finished } state = Open;
  };

  void planAhead();

  std::function<std::optional<Task>()> plan;
  std::function<void(Task &)> takeIn;
  std::deque<Slot> slots;
  uint64_t takenIn = 0;
};

} // namespace assay

#endif // ASSAY_FUZZERS_SCHEDULE_H
