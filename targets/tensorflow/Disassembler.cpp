#include "targets/tensorflow/Disassembler.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInstrAnalysis.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;

static const Target &loadX86(const Triple &triple) {
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86TargetMC();
  LLVMInitializeX86Disassembler();
  std::string error;
  return *TargetRegistry::lookupTarget(triple, error);
}

struct assay::Disassembler::Machine {
  Triple triple{"x86_64-linux-gnu"};
  const Target &target = loadX86(triple);
  std::unique_ptr<MCRegisterInfo> registers{target.createMCRegInfo(triple)};
  std::unique_ptr<MCAsmInfo> syntax{
      target.createMCAsmInfo(*registers, triple, {})};
  std::unique_ptr<MCSubtargetInfo> processor{
      target.createMCSubtargetInfo(triple, "", "")};
  std::unique_ptr<MCInstrInfo> instructions{target.createMCInstrInfo()};
  std::unique_ptr<MCInstrAnalysis> analysis{
      target.createMCInstrAnalysis(instructions.get())};
  MCContext context{triple, syntax.get(), registers.get(), processor.get()};
  std::unique_ptr<MCDisassembler> decoder{
      target.createMCDisassembler(*processor, context)};
};

assay::Disassembler::Disassembler() : machine(std::make_unique<Machine>()) {}
assay::Disassembler::~Disassembler() = default;

std::optional<assay::ControlFlow>
assay::Disassembler::read(ArrayRef<uint8_t> function) const {
  ControlFlow flow;
  BitVector startsInstruction(function.size()), startsBlock(function.size());
  auto startBlockAt = [&](uint64_t offset) {
    if (offset < function.size())
      startsBlock.set(offset);
  };
  startBlockAt(0);
  const MCInstrAnalysis &analysis = *machine->analysis;
  for (uint64_t offset = 0, size = 0; offset < function.size();
       offset += size) {
    MCInst instruction;
    if (machine->decoder->getInstruction(instruction, size,
                                         function.drop_front(offset), offset,
                                         nulls()) != MCDisassembler::Success)
      return std::nullopt;
    startsInstruction.set(offset);
    if (analysis.isReturn(instruction))
      flow.returns.push_back(offset);
    if (uint64_t target = 0;
        analysis.isBranch(instruction) &&
        analysis.evaluateBranch(instruction, offset, size, target))
      startBlockAt(target);
    if (analysis.isConditionalBranch(instruction))
      startBlockAt(offset + size);
  }
  if (!startsBlock.subsetOf(startsInstruction))
    return std::nullopt;
  append_range(flow.blocks, startsBlock.set_bits());
  return flow;
}
