#include "oracles/solver/Claim.h"

#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace assay;
using namespace assay::proof;
using namespace mlir;

void Claim::requireEqual(ArrayRef<Term> before, ArrayRef<Term> after) {
  for (auto [a, b] : llvm::zip_equal(before, after))
    if (a != b)
      goals.emplace_back(a, b);
}

int64_t Precedents::nameOf(int64_t kind, ArrayRef<Term> operands) {
  SmallVector<int64_t, 8> key = {kind};
  for (Term operand : operands)
    key.push_back(int64_t(operand));
  return terms.nameFor(key);
}

size_t Precedents::record(int64_t kind, ArrayRef<Term> operands) {
  auto [entry, isNew] =
      byOperands.try_emplace(nameOf(kind, operands), events.size());
  if (!isNew)
    return entry->second;
  byKind[kind].events.push_back(events.size());
  events.push_back({llvm::to_vector<4>(operands)});
  return events.size() - 1;
}

std::optional<size_t> Precedents::match(int64_t kind, ArrayRef<Term> operands,
                                        Claim &claim) {
  int64_t name = nameOf(kind, operands);
  if (!byOperands.contains(name)) {
    Queue &queue = byKind[kind];
    while (queue.next < queue.events.size() &&
           events[queue.events[queue.next]].matched)
      ++queue.next;
    if (queue.next == queue.events.size())
      return std::nullopt;
    byOperands[name] = queue.events[queue.next];
    ArrayRef<Term> earlier = events[queue.events[queue.next]].operands;
    if (!llvm::equal(earlier, operands, [&](Term a, Term b) {
          return terms[a].type == terms[b].type;
        }))
      stop(Stop::Unsupported, "its operands changed their element type");
    claim.requireEqual(earlier, operands);
  }
  size_t event = byOperands.at(name);
  events[event].matched = true;
  return event;
}

bool proof::namesFunction(Attribute attr) {
  return attr.walk([](SymbolRefAttr) { return WalkResult::interrupt(); })
      .wasInterrupted();
}

bool proof::isFunctionOfOperands(Operation *op) {
  return op->getNumOperands() != 0 && op->getNumRegions() == 0 &&
         isMemoryEffectFree(op) && !namesFunction(op->getAttrDictionary());
}

SmallVector<int64_t, 16> proof::signatureOf(Operation *op) {
  SmallVector<int64_t, 16> signature = {op->getNumOperands(),
                                        op->getNumResults()};
  auto add = [&](auto uniqued) {
    signature.push_back(
        reinterpret_cast<intptr_t>(uniqued.getAsOpaquePointer()));
  };
  add(op->getName());
  for (Type type : op->getResultTypes())
    add(getElementTypeOrSelf(type));
  for (NamedAttribute named : op->getAttrDictionary()) {
    add(named.getName());
    if (!isa<SymbolRefAttr>(named.getValue()) && named.getName() != "branches")
      add(named.getValue());
  }
  signature.push_back(0);
  return signature;
}
