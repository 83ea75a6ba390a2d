#include "bench/commands/Cost.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

#include <future>
#include <map>
#include <sys/resource.h>

using namespace llvm;

/// The kernel keeps only the peak of the largest process, so sums are sampled.
static double megabytesOfFamily(int root) {
  constexpr size_t kParentField = 1, kResidentField = 21;
  std::multimap<int, int> children;
  std::map<int, size_t> pages;
  std::error_code error;
  for (sys::fs::directory_iterator entry("/proc", error), end;
       !error && entry != end; entry.increment(error)) {
    int process = 0, parent = 0;
    if (!to_integer(sys::path::filename(entry->path()), process))
      continue;
    auto status = MemoryBuffer::getFileAsStream(entry->path() + "/stat");
    SmallVector<StringRef> fields;
    if (status)
      SplitString((*status)->getBuffer().rsplit(')').second, fields);
    if (fields.size() > kResidentField &&
        to_integer(fields[kParentField], parent) &&
        to_integer(fields[kResidentField], pages[process]))
      children.emplace(parent, process);
  }
  size_t total = 0;
  for (SmallVector<int> family = {root}; !family.empty();) {
    int process = family.pop_back_val();
    total += pages[process];
    append_range(family,
                 make_second_range(make_range(children.equal_range(process))));
  }
  return double(total) * sys::Process::getPageSizeEstimate() / 1e6;
}

assay::bench::Cost assay::bench::measure(const CommandLine &command,
                                         const std::string &log,
                                         unsigned cpuLimit) {
  sys::ProcessInfo process =
      sys::ExecuteNoWait(command.front(), to_vector_of<StringRef>(command),
                         std::nullopt, {StringRef(), log, log});
  if (process.Pid == sys::ProcessInfo::InvalidPid)
    return {.exitStatus = -1};
  rlimit limit = {cpuLimit, cpuLimit};
  prlimit(process.Pid, RLIMIT_CPU, &limit, nullptr);

  std::optional<sys::ProcessStatistics> usage;
  std::future<int> status = std::async(std::launch::async, [&] {
    return sys::Wait(process, std::nullopt, nullptr, &usage).ReturnCode;
  });
  Cost cost;
  while (status.wait_for(std::chrono::milliseconds(200)) !=
         std::future_status::ready)
    cost.megabytes = std::max(cost.megabytes, megabytesOfFamily(process.Pid));
  cost.exitStatus = status.get();
  if (usage) {
    cost.cpuSeconds = std::chrono::duration<double>(usage->TotalTime).count();
    cost.megabytes = std::max(cost.megabytes, usage->PeakMemory * 1024 / 1e6);
  }
  return cost;
}
