#include "fuzzers/Schedule.h"

using namespace assay;

/// Few tasks are ahead at first, while each result teaches much. More of them
/// keep more jobs busy behind a slow one.
constexpr uint64_t kFewestAhead = 6, kMostAhead = 64, kResultsPerStep = 16;

Schedule::Schedule(std::function<std::optional<Task>()> plan,
                   std::function<void(Task &)> takeIn)
    : plan(std::move(plan)), takeIn(std::move(takeIn)) {
  planAhead();
}

void Schedule::planAhead() {
  while (slots.size() <
         std::min(kFewestAhead + takenIn / kResultsPerStep, kMostAhead)) {
    std::optional<Task> task = plan();
    if (!task)
      return;
    slots.push_back({std::move(*task)});
  }
}

Task *Schedule::claim() {
  // Inquiries go first, so that the end of the time leaves few of them undone.
  for (bool onlyInquiries : {true, false})
    for (Slot &slot : slots)
      if (slot.state == Slot::Open &&
          (!onlyInquiries || std::holds_alternative<Inquiry>(slot.task))) {
        slot.state = Slot::Claimed;
        return &slot.task;
      }
  return nullptr;
}

void Schedule::finish(Task &task) {
  llvm::find_if(slots, [&](const Slot &slot) {
    return &slot.task == &task;
  })->state = Slot::Finished;
  while (!slots.empty() && slots.front().state == Slot::Finished) {
    takeIn(slots.front().task);
    slots.pop_front();
    ++takenIn;
    planAhead();
  }
}

void Schedule::close() {
  for (Slot &slot : slots)
    if (slot.state == Slot::Finished)
      takeIn(slot.task);
  slots.clear();
}
