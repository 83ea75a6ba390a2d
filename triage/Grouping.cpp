// An id is a subject, a class of kinds and a trigger. Each is read off the
// minimal program, and none holds a shape, a type or a number.

#include "triage/Grouping.h"

#include "oracles/domain/EnclosureDomain.h"
#include "oracles/semantics/ReferenceEngine.h"
#include "triage/GuiltyOp.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

#include <set>

using namespace assay;
using namespace mlir;

namespace {

struct Identity {
  std::string subject;
  /// What tells this fault from others of the same subject and kind.
  std::set<StringRef> trigger;
  /// Set where it is chance which of several kinds the fault shows as.
  std::optional<Kind> kind;
};

/// `tf.While` for `tf.WhileRegion`, `tf.Pad` for `tf.PadV2`, and one name for
/// the ops that make a list.
StringRef familyOf(StringRef name) {
  static constexpr std::pair<StringLiteral, StringLiteral> kTwins[] = {
      {"tf.TensorListReserve", "tf.EmptyTensorList"},
      {"tf.TensorListFromTensor", "tf.EmptyTensorList"},
      {"tf.LegacyCall", "tf.PartitionedCall"},
      {"tf.StatefulPartitionedCall", "tf.PartitionedCall"},
      {"tf.All", "tf.Any"},
      {"tf.NotEqual", "tf.Equal"},
      {"tf.Inv", "tf.Reciprocal"}};
  for (auto [twin, family] : kTwins)
    if (name == twin)
      return family;
  name.consume_back("Region");
  if (StringRef stem = name.rtrim("0123456789");
      stem != name && stem.consume_back("V"))
    return stem;
  return name;
}

StringRef familyOf(Operation *op) {
  return familyOf(op->getName().getStringRef());
}

/// The flags and masks that reduction could not clear. Code that takes one mask
/// for a flag does so with the others, so several bits are a trigger by itself.
std::set<StringRef> flagsOf(Operation *op) {
  std::set<StringRef> flags;
  for (NamedAttribute attribute : op->getAttrDictionary()) {
    if (isa<UnitAttr>(attribute.getValue()))
      flags.insert(attribute.getName());
    auto number = dyn_cast<IntegerAttr>(attribute.getValue());
    if (!number || number.getValue().isZero() ||
        attribute.getName() == "is_stateless")
      continue;
    if (attribute.getName().getValue().ends_with("_mask") &&
        number.getValue().popcount() > 1)
      return {"bits"};
    flags.insert(attribute.getName());
  }
  return flags;
}

/// A lost dependency shows as a wrong value, a wrong shape or an error.
std::optional<Kind> kindInGraph(const Finding &finding) {
  bool hasGraph = llvm::any_of(
      computingOps(finding.program.module.get()), [](Operation *op) {
        return op->getName().getDialectNamespace() == "tf_executor";
      });
  return hasGraph && llvm::is_contained({Kind::Shape, Kind::NewError},
                                        finding.verdict.kind)
             ? std::optional(Kind::Value)
             : std::nullopt;
}

Identity identifyFolder(const Finding &finding, Operation *op) {
  SmallVector<Operation *> producers;
  for (Value operand : op->getOperands())
    producers.push_back(operand.getDefiningOp());
  // Reduction would have taken the op out, had the graph no part in the fault.
  if (op->getParentOp()->getName().getDialectNamespace() == "tf_executor")
    return {"fold-in-graph", {}, kindInGraph(finding)};
  // Many ops share these two folders.
  bool isNote = finding.verdict.status == Verdict::Status::Note;
  if (isNote && llvm::all_of(producers, isConstant))
    return {"fold-constants"};
  if (finding.verdict.kind == Kind::InvalidIR && producers.size() == 1 &&
      producers[0] && producers[0]->getName() == op->getName())
    return {"fold-twice-applied"};

  Identity identity{("fold-" + familyOf(op)).str()};
  if (isNote)
    return identity;
  identity.trigger = flagsOf(op);
  // A constant that misreads a flag may be wrong in its length or its elements.
  if (!identity.trigger.empty() &&
      classOf(*finding.verdict.kind) == Kind::Shape)
    identity.kind = Kind::Value;
  for (Operation *producer : producers)
    if (producer && !isConstant(producer))
      identity.trigger.insert(familyOf(producer));
  return identity;
}

Identity identifyShapeFunction(Operation *op) {
  Identity identity{("infer-" + familyOf(op)).str(), flagsOf(op)};
  // The types inside handles are inferred by code of their own.
  if (!llvm::all_of(op->getOperands(), holdsNumbers))
    identity.trigger.insert("handle");
  return identity;
}

bool isRecursive(func::FuncOp function) {
  llvm::SetVector<Operation *> reached;
  auto addCallees = [&](Operation *caller) {
    caller->walk([&](Operation *op) {
      op->getAttrDictionary().walk([&](FlatSymbolRefAttr name) {
        if (Operation *callee = SymbolTable::lookupNearestSymbolFrom(op, name))
          reached.insert(callee);
      });
    });
  };
  addCallees(function);
  for (size_t next = 0; next < reached.size(); ++next)
    addCallees(reached[next]);
  return reached.contains(function);
}

/// An op such as Range or Where, if the size of its result is a matter of
/// rounding. Any op behind it may be the one that complains.
Operation *sizeThatRoundingDecides(const Program &program) {
  if (program.trials.empty())
    return nullptr;
  EnclosureDomain sets;
  ReferenceEngine engine(sets);
  Outcome bounds =
      evaluate(program.entry, program.trials.front().input, engine);
  return bounds.stoppedBy(Stop::Uncertain) ? bounds.stoppedAt : nullptr;
}

Identity identify(const Finding &finding, const Culprit &culprit) {
  SmallVector<Operation *> ops = computingOps(finding.program.module.get());
  // Broadcasting ops share a verifier, which passes over unranked operands.
  if (StringRef(finding.verdict.reason).contains("broadcast compatible"))
    for (Operation *op : ops)
      if (llvm::any_of(op->getOperandTypes(),
                       llvm::IsaPred<UnrankedTensorType>))
        return {"verify-broadcast"};
  if (culprit.needsOtherWidth)
    return {culprit.cause, {"width"}};
  if (culprit.sort == Culprit::Sort::Pattern)
    return {culprit.cause};
  if (culprit.sort == Culprit::Sort::UnnamedPattern) {
    auto [pass, op] = StringRef(culprit.cause).split(':');
    return {(pass + "-" + familyOf(op)).str()};
  }
  if (culprit.sort == Culprit::Sort::Pass) {
    Identity identity{culprit.cause, {}, kindInGraph(finding)};
    if (!ops.empty())
      identity.trigger = {familyOf(ops.back())};
    return identity;
  }
  if (classOf(*finding.verdict.kind) == Kind::Shape)
    if (Operation *source = sizeThatRoundingDecides(finding.program))
      return {("size-of-" + familyOf(source)).str()};
  // Reduction would have joined the blocks and cut the cycle, had they no part
  // in the fault. Which op leads to them does not matter.
  if (culprit.sort == Culprit::Sort::ShapeFunction)
    for (auto function : finding.program.module.get().getOps<func::FuncOp>()) {
      if (llvm::is_contained({Kind::InvalidIR, Kind::PassFailure},
                             finding.verdict.kind) &&
          function.getBlocks().size() > 1)
        return {"infer-blocks"};
      if (finding.verdict.kind <= Kind::Hang && isRecursive(function))
        return {"infer-recursion"};
    }
  // Reduction would have dropped an op that only suffers from a wrong type. So
  // this one refuses a right one, whichever step made that known.
  for (Operation *op : ops)
    if (ops.size() > 1 && isComplainedOf(finding, op))
      return {("verify-" + familyOf(op)).str()};
  for (Operation *op : llvm::reverse(ops))
    if (op->getName().getStringRef() ==
        StringRef(culprit.cause).split(':').second)
      return culprit.sort == Culprit::Sort::Folder ? identifyFolder(finding, op)
                                                   : identifyShapeFunction(op);
  return {culprit.cause};
}

} // namespace

Kind assay::classOf(Kind kind) {
  return kind == Kind::InvalidIR ? Kind::Shape : kind;
}

std::string assay::idOf(const Finding &finding, const Culprit &culprit) {
  constexpr size_t kLongestSubject = 100;
  auto [subject, trigger, shownAs] = identify(finding, culprit);
  Kind kind = shownAs.value_or(classOf(*finding.verdict.kind));
  std::string id = subject.substr(0, kLongestSubject) + "-" +
                   (kind == Kind::Shape ? "type" : nameOf(kind).str());
  if (!trigger.empty())
    id += "-" +
          llvm::utohexstr(llvm::xxh3_64bits(llvm::join(trigger, " ")) & 0xffff,
                          /*LowerCase=*/true, 4);
  llvm::replace_copy_if(
      id, id.begin(), [](char c) { return !llvm::isAlnum(c) && c != '.'; },
      '-');
  return id;
}
