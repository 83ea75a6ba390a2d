#include "targets/tensorflow/worker/Traps.h"

#include "targets/tensorflow/Probes.h"

#include <algorithm>
#include <csignal>
#include <sys/mman.h>
#include <unistd.h>
#include <utility>
#include <vector>

using namespace assay::protocol;

#ifdef __x86_64__

namespace {

constexpr greg_t kSingleStepFlag = 0x100;
constexpr const char *kRunPipeline =
    "_ZN4mlir6detail17OpToOpPassAdaptor11runPipelineERNS_13OpPassManagerEPNS_"
    "9OperationENS_15AnalysisManagerEbjPNS_16PassInstrumentorEPKNS_"
    "19PassInstrumentation18PipelineParentInfoE";

/// The passes run on one thread at a time, so none of this needs a lock.
struct Traps {
  uint8_t *code(size_t probe) const {
    return base + table.probes[probe].address;
  }
  bool isAwaited(uint32_t block) const {
    return block != kNoBlock && !table.isRetired[block] && !isLogged[block];
  }
  bool isNeeded(size_t probe) const {
    return isAwaited(table.probes[probe].block) ||
           isAwaited(table.probes[probe].firing);
  }
  void log(Hit hit) const {
    if (table.header->hits < table.log.size())
      table.log[table.header->hits++] = hit;
  }
  void reach(uint32_t block) {
    if (isAwaited(block)) {
      isLogged[block] = true;
      log({block, 0});
    }
  }
  void rearm();
  /// Restores the instruction. True if the trap is to come back after it.
  bool onProbe(size_t probe, const greg_t *registers);

  ProbeTable table;
  uint8_t *base = nullptr, *pipelineStart = nullptr;
  uint8_t pipelineStartByte = 0;
  bool isLogging = false;
  std::vector<uint8_t> originalBytes;
  std::vector<bool> isLogged, isTouched;
  /// The probes hit since the call began. It has room for all of them.
  std::vector<uint32_t> touched;
  /// The trap to put back after the present single step.
  uint8_t *steppingOver = nullptr;
} traps;

void Traps::rearm() {
  isLogging = true;
  for (uint32_t probe : touched) {
    for (uint32_t block :
         {table.probes[probe].block, table.probes[probe].firing})
      if (block != kNoBlock)
        isLogged[block] = false;
    isTouched[probe] = false;
    if (isNeeded(probe))
      *code(probe) = kInt3;
  }
  touched.clear();
}

bool Traps::onProbe(size_t probe, const greg_t *registers) {
  *code(probe) = originalBytes[probe];
  if (!isTouched[probe])
    touched.push_back(probe);
  isTouched[probe] = true;
  if (!isLogging)
    return false;
  reach(table.probes[probe].block);
  if (registers[REG_RAX] & 1)
    reach(table.probes[probe].firing);
  return isNeeded(probe);
}

void onTrap(int, siginfo_t *, void *context) {
  greg_t *registers = static_cast<ucontext_t *>(context)->uc_mcontext.gregs;
  if (traps.steppingOver) {
    *std::exchange(traps.steppingOver, nullptr) = kInt3;
    registers[REG_EFL] &= ~kSingleStepFlag;
    return;
  }
  uint64_t address = registers[REG_RIP] - 1 - uintptr_t(traps.base);
  uint8_t *trap = traps.base + address;
  auto probe = std::ranges::lower_bound(traps.table.probes, address, {},
                                        &Probe::address);
  bool comesBack = true;
  if (trap == traps.pipelineStart) {
    if (!traps.isLogging)
      traps.rearm();
    traps.log({kNoBlock, uint32_t(registers[REG_RSP])});
    *trap = traps.pipelineStartByte;
  } else if (probe != traps.table.probes.end() && probe->address == address) {
    comesBack = traps.onProbe(probe - traps.table.probes.begin(), registers);
  } else {
    // TensorFlow's own trap, which kills it as it would have anyway.
    std::signal(SIGTRAP, SIG_DFL);
  }
  --registers[REG_RIP];
  if (comesBack) {
    traps.steppingOver = trap;
    registers[REG_EFL] |= kSingleStepFlag;
  }
}

} // namespace

void assay::worker::setTraps(const Library &tf, int table) {
  void *memory = mmap(nullptr, lseek(table, 0, SEEK_END),
                      PROT_READ | PROT_WRITE, MAP_SHARED, table, 0);
  close(table);
  traps.pipelineStart = tf.findCode(kRunPipeline);
  if (memory == MAP_FAILED || !traps.pipelineStart)
    return;
  traps.base = tf.base();
  ProbeTable shared(memory);
  if (!makeWritable(traps.pipelineStart, traps.pipelineStart) ||
      !makeWritable(traps.base + shared.probes.front().address,
                    traps.base + shared.probes.back().address))
    return;

  struct sigaction action = {};
  action.sa_sigaction = onTrap;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGTRAP, &action, nullptr);
  traps.table = shared;
  traps.isLogged.resize(shared.isRetired.size());
  traps.isTouched.resize(shared.probes.size());
  traps.touched.reserve(shared.probes.size());
  for (size_t probe = 0; probe < shared.probes.size(); ++probe)
    traps.originalBytes.push_back(std::exchange(*traps.code(probe), kInt3));
  traps.pipelineStartByte = std::exchange(*traps.pipelineStart, kInt3);
  shared.header->isArmed = true;
}

void assay::worker::startLog() {
  traps.isLogging = false;
  if (traps.table.header && !traps.table.header->isNested)
    traps.rearm();
}

void assay::worker::removeRetiredTraps() {
  for (size_t probe = 0; probe < traps.table.probes.size(); ++probe)
    if (!traps.isNeeded(probe) && *traps.code(probe) == kInt3)
      *traps.code(probe) = traps.originalBytes[probe];
}

#else

void assay::worker::setTraps(const Library &, int table) { close(table); }
void assay::worker::startLog() {}
void assay::worker::removeRetiredTraps() {}

#endif
