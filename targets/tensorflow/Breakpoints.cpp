#include "targets/tensorflow/Breakpoints.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/ScopeExit.h"

#include <sys/mman.h>
#include <unistd.h>

using namespace assay;
using namespace assay::protocol;

std::unique_ptr<Breakpoints> Breakpoints::set(const CodeMap &map,
                                              Worker &worker) {
  if (map.units.empty())
    return nullptr;
  ProbeTable::Header header{uint32_t(map.probes.size()),
                            map.units.back().end()};
  size_t bytes = ProbeTable::bytesFor(header);
  int file = memfd_create("tensorflow-probes", MFD_CLOEXEC);
  llvm::scope_exit closeFile([&] { close(file); });
  if (ftruncate(file, bytes) != 0)
    return nullptr;
  void *memory =
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (memory == MAP_FAILED)
    return nullptr;
  std::unique_ptr<Breakpoints> breakpoints(
      new Breakpoints(new (memory) ProbeTable::Header(header)));
  llvm::copy(map.probes, breakpoints->table.probes.begin());
  worker.setTraps(file);
  return breakpoints->table.header->isArmed ? std::move(breakpoints) : nullptr;
}

Breakpoints::~Breakpoints() {
  munmap(table.header, ProbeTable::bytesFor(*table.header));
}

std::vector<Blocks> Breakpoints::readLog(size_t modules) const {
  std::span<const Hit> hits = table.log.first(table.header->hits);
  // The outermost depth with a pipeline for each module is that of the modules.
  llvm::SmallMapVector<uint32_t, size_t, 4> pipelinesAt;
  for (Hit hit : hits)
    if (hit.block == kNoBlock)
      ++pipelinesAt[hit.stackDepth];
  const auto *level = llvm::find_if(
      pipelinesAt, [&](const auto &entry) { return entry.second == modules; });
  std::vector<Blocks> reached(modules);
  if (level == pipelinesAt.end())
    return reached;
  size_t started = 0;
  for (Hit hit : hits) {
    if (hit.block == kNoBlock)
      started += hit.stackDepth == level->first;
    else
      reached[std::max<size_t>(started, 1) - 1].push_back(hit.block);
  }
  return reached;
}

void Breakpoints::retire(llvm::ArrayRef<uint32_t> blocks) const {
  for (uint32_t block : blocks)
    table.isRetired[block] = true;
}
