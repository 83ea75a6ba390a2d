// Mistakes in rewrite rules. Each rule is right on many programs.

#include "lib/transforms/Compiler.h"
#include "test/planted/PlantedFaults.h"

#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace assay;
using namespace mlir;

namespace {

/// The root of a match, and the ways to replace it.
struct Site {
  Value operator[](unsigned i) const { return op->getOperand(i); }
  /// The op that gives operand `i`, if it has that name.
  Operation *source(unsigned i, StringRef name) const {
    Operation *found = (*this)[i].getDefiningOp();
    return found && found->getName().stripDialect() == name ? found : nullptr;
  }
  Type element() const { return getElementTypeOrSelf((*this)[0]); }
  bool flag(StringRef name) const {
    auto set = op->getAttrOfType<BoolAttr>(name);
    return set && set.getValue();
  }

  Value make(StringRef name, ValueRange operands,
             ArrayRef<NamedAttribute> attrs = {}) const {
    return rewriter
        .create(op->getLoc(), rewriter.getStringAttr("tf." + name), operands,
                op->getResultTypes(), attrs)
        ->getResult(0);
  }
  Value constant(ArrayRef<int64_t> values, ArrayRef<int64_t> shape) const {
    auto type = RankedTensorType::get(shape, rewriter.getI64Type());
    return op->getDialect()
        ->materializeConstant(rewriter, DenseElementsAttr::get(type, values),
                              type, op->getLoc())
        ->getResult(0);
  }
  bool become(StringRef name, ValueRange operands,
              ArrayRef<NamedAttribute> attrs = {}) const {
    rewriter.replaceOp(op, make(name, operands, attrs));
    return true;
  }
  /// Holds back unless the types are equal, as the correct rules do.
  bool become(Value value) const {
    if (value.getType() != op->getResult(0).getType())
      return false;
    rewriter.replaceOp(op, value);
    return true;
  }

  Operation *op;
  PatternRewriter &rewriter;
};

using Rewrite = bool (*)(const Site &);

struct PlantedRule : RewritePattern {
  PlantedRule(MLIRContext *context, StringRef name, StringRef root,
              Rewrite rewrite)
      : RewritePattern(("tf." + root).str(), /*benefit=*/10, context),
        rewrite(rewrite) {
    setDebugName(name);
  }
  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const final {
    return success(rewrite({op, rewriter}));
  }

  Rewrite rewrite;
};

struct Rules {
  void add(StringRef name, const std::vector<StringRef> &roots,
           Rewrite rewrite) const {
    faults.push_back({name.str(), name.str(), [=](Compiler &compiler) {
                        compiler.addPatterns([=](RewritePatternSet &set) {
                          for (StringRef root : roots)
                            set.add<PlantedRule>(set.getContext(), name, root,
                                                 rewrite);
                        });
                      }});
  }

  std::vector<PlantedFault> &faults;
};

std::optional<SmallVector<int64_t>> integers(Value value) {
  DenseIntElementsAttr constant;
  if (!matchPattern(value, m_Constant(&constant)))
    return std::nullopt;
  return llvm::map_to_vector(constant,
                             [](const APInt &x) { return x.getSExtValue(); });
}

int64_t rankOf(Value value) {
  auto type = dyn_cast<RankedTensorType>(value.getType());
  return type ? type.getRank() : -1;
}

void addArithmetic(Rules rules) {
  rules.add("AddOfNegSwapsOperands", {"AddV2"}, [](const Site &s) {
    Operation *neg = s.source(0, "Neg");
    return neg && s.become("Sub", {neg->getOperand(0), s[1]});
  });
  rules.add("MirrorLosesTie", {"GreaterEqual"},
            [](const Site &s) { return s.become("Less", {s[1], s[0]}); });
  rules.add("MulByOneLosesBroadcast", {"Mul"}, [](const Site &s) {
    return (matchPattern(s[1], m_OneFloat()) || matchPattern(s[1], m_One())) &&
           s.become(s[0]);
  });
  rules.add("MulByZeroLosesNan", {"Mul"}, [](const Site &s) {
    return matchPattern(s[1], m_AnyZeroFloat()) && rankOf(s[1]) == 0 &&
           s.become("ZerosLike", s[0]);
  });
  rules.add("SubOfSelfLosesNan", {"Sub"}, [](const Site &s) {
    return s[0] == s[1] && s.become("ZerosLike", s[0]);
  });
  rules.add("FloorModToMod", {"FloorMod"}, [](const Site &s) {
    return s.element().isSignlessInteger(32) && s.become("Mod", {s[0], s[1]});
  });
  rules.add("CastNestedSkipsNarrowing", {"Cast"}, [](const Site &s) {
    Operation *inner = s.source(0, "Cast");
    return inner && s.become("Cast", inner->getOperand(0));
  });
  rules.add("SelectOfNotKeepsOrder", {"SelectV2"}, [](const Site &s) {
    Operation *negation = s.source(0, "LogicalNot");
    return negation &&
           s.become("SelectV2", {negation->getOperand(0), s[1], s[2]});
  });
  // Each half is right.
  rules.add("MirrorsLoop", {"Less", "Greater"}, [](const Site &s) {
    bool isLess = s.op->getName().stripDialect() == "Less";
    return s.become(isLess ? "Greater" : "Less", {s[1], s[0]});
  });
}

void addMovement(Rules rules) {
  rules.add("TransposesComposeBackwards", {"Transpose"}, [](const Site &s) {
    Operation *inner = s.source(0, "Transpose");
    auto first = inner ? integers(inner->getOperand(1)) : std::nullopt;
    auto second = integers(s[1]);
    if (!first || !second || first->size() != second->size() ||
        llvm::any_of(*first,
                     [&](uint64_t axis) { return axis >= second->size(); }))
      return false;
    for (int64_t &axis : *first)
      axis = (*second)[axis];
    return s.become("Transpose", {inner->getOperand(0),
                                  s.constant(*first, std::ssize(*first))});
  });
  rules.add("ReverseNestedIgnoresAxes", {"ReverseV2"}, [](const Site &s) {
    Operation *inner = s.source(0, "ReverseV2");
    return inner && s.become(inner->getOperand(0));
  });
  rules.add("LonePackDropsAxis", {"Pack"}, [](const Site &s) {
    return s.op->getNumOperands() == 1 &&
           s.become("ExpandDims", {s[0], s.constant(0, {})});
  });
  rules.add("ConcatNestedIgnoresAxis", {"ConcatV2"}, [](const Site &s) {
    Operation *inner = s.source(0, "ConcatV2");
    if (!inner)
      return false;
    SmallVector<Value> operands(inner->getOperands().drop_back());
    llvm::append_range(operands, s.op->getOperands().drop_front());
    return s.become("ConcatV2", operands);
  });
  rules.add("SnapshotChangesType", {"Snapshot"}, [](const Site &s) {
    s.rewriter.replaceOp(s.op, s[0]);
    return true;
  });
}

void addNetworks(Rules rules) {
  rules.add("BatchMatMulDropsAdjoint", {"BatchMatMulV2"}, [](const Site &s) {
    NamedAttribute transpose("transpose_a",
                             s.rewriter.getBoolAttr(s.flag("adj_x")));
    return rankOf(s[0]) == 2 && rankOf(s[1]) == 2 &&
           isa<FloatType>(s.element()) &&
           s.become("MatMul", {s[0], s[1]}, transpose);
  });
  rules.add("MatMulOfTransposeSetsFlag", {"MatMul"}, [](const Site &s) {
    Operation *inner = s.source(0, "Transpose");
    if (!inner || integers(inner->getOperand(1)) != SmallVector<int64_t>{1, 0})
      return false;
    NamedAttrList attrs(s.op->getAttrDictionary());
    attrs.set("transpose_a", s.rewriter.getBoolAttr(true));
    return s.become("MatMul", {inner->getOperand(0), s[1]}, attrs.getAttrs());
  });
  rules.add("BiasAddIgnoresLayout", {"BiasAdd"}, [](const Site &s) {
    return isa<FloatType>(s.element()) && s.become("AddV2", {s[0], s[1]});
  });
  rules.add("UnitPoolIgnoresStrides", {"MaxPool"}, [](const Site &s) {
    return s.op->getAttr("ksize") == s.rewriter.getI64ArrayAttr({1, 1, 1, 1}) &&
           s.become("Identity", s[0]);
  });
  rules.add("ShortCumsumIgnoresExclusive", {"Cumsum"}, [](const Site &s) {
    auto axis = integers(s[1]);
    int64_t rank = rankOf(s[0]);
    return axis && rank > 0 &&
           cast<ShapedType>(s[0].getType())
                   .getDimSize((axis->front() + rank) % rank) == 1 &&
           s.become(s[0]);
  });
}

void addControl(Rules rules) {
  rules.add("IfOfNotKeepsBranches", {"If", "IfRegion"}, [](const Site &s) {
    Operation *negation = s.source(0, "LogicalNot");
    if (!negation || negation->getOperand(0).getType() != s[0].getType())
      return false;
    s.rewriter.modifyOpInPlace(
        s.op, [&] { s.op->setOperand(0, negation->getOperand(0)); });
    return true;
  });
  // A negative index takes the last case, not the first.
  rules.add("CaseClampsIndex", {"Case", "CaseRegion"}, [](const Site &s) {
    APInt index;
    if (!matchPattern(s[0], m_ConstantInt(&index)) || !index.isNegative())
      return false;
    Value zero = Site{s[0].getDefiningOp(), s.rewriter}.make("ZerosLike", s[0]);
    s.rewriter.modifyOpInPlace(s.op, [&] { s.op->setOperand(0, zero); });
    return true;
  });
  rules.add("UnusedBranchLosesEffects", {"If", "IfRegion"}, [](const Site &s) {
    if (!s.op->use_empty())
      return false;
    s.rewriter.eraseOp(s.op);
    return true;
  });
  rules.add("LoopAssumedToRun", {"WhileRegion"}, [](const Site &s) {
    Region &body = s.op->getRegion(1);
    for (auto [result, yielded] : llvm::zip(
             s.op->getResults(), body.front().getTerminator()->getOperands())) {
      if (!result.use_empty() && yielded.getParentRegion() != &body &&
          yielded.getType() == result.getType()) {
        s.rewriter.replaceAllUsesWith(result, yielded);
        return true;
      }
    }
    return false;
  });
  rules.add("ReadSkipsAssignAdd", {"ReadVariableOp"}, [](const Site &s) {
    for (Operation *op = s.op->getPrevNode(); op; op = op->getPrevNode()) {
      if (op->getName().stripDialect() == "AssignVariableOp")
        return op->getOperand(0) == s[0] && s.become(op->getOperand(1));
      if (op->getNumRegions() || isa<SymbolUserOpInterface>(op))
        break;
    }
    return false;
  });
}

} // namespace

void assay::addPlantedRules(std::vector<PlantedFault> &faults) {
  for (auto add : {addArithmetic, addMovement, addNetworks, addControl})
    add({faults});
}
