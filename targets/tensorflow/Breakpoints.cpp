#include "targets/tensorflow/Breakpoints.h"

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

void Breakpoints::clearLog(bool isNested) const {
  table.header->hits = 0;
  table.header->isNested = isNested;
}

void Breakpoints::calibrate() {
  outermostPipelines = std::ranges::count(table.log.first(table.header->hits),
                                          kNoBlock, &Hit::block);
}

std::vector<Blocks> Breakpoints::readLog() const {
  std::span<const Hit> hits = table.log.first(table.header->hits);
  size_t outerPipelines = outermostPipelines;
  std::optional<uint32_t> depthOfModules;
  std::vector<Blocks> reached(table.header->isNested ? 0 : 1);
  for (Hit hit : hits) {
    if (hit.block != kNoBlock) {
      if (!reached.empty())
        reached.back().push_back(hit.block);
    } else if (outerPipelines) {
      --outerPipelines;
    } else if (table.header->isNested &&
               hit.stackDepth == depthOfModules.value_or(hit.stackDepth)) {
      depthOfModules = hit.stackDepth;
      reached.emplace_back();
    }
  }
  return reached;
}

void Breakpoints::retire(llvm::ArrayRef<uint32_t> blocks) const {
  for (uint32_t block : blocks)
    table.isRetired[block] = true;
}
