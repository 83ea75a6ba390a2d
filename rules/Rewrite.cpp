#include "rules/Rewrite.h"

#include "mlir/Dialect/Traits.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "oracles/semantics/OpRegistry.h"

using namespace assay;
using namespace assay::rules;
using namespace mlir;

namespace {

class Rewriter {
public:
  Rewriter(Bindings bindings, Operation *root)
      : bindings(std::move(bindings)), ir(root) {}

  /// `replaced` holds the types of the root's results that `term` replaces.
  SmallVector<Value> buildValues(const Term &term, TypeRange replaced = {});

  /// The first type that a new op's declaration rules out.
  std::string breach;

private:
  Datum evaluate(const Term &term);
  Attribute buildAttribute(const Term &term);
  SmallVector<Value> buildOp(const Term &term, TypeRange replaced);
  SmallVector<Type> resultTypes(const Term &term, const OperationState &state,
                                TypeRange replaced);

  Bindings bindings;
  OpBuilder ir;
};

} // namespace

[[noreturn]] static void giveUp(const Term &term) {
  throw UnknownCode{term.code ? term.code.text().str() : "$" + term.symbol};
}

Value rules::createConstant(OpBuilder &ir, ElementsAttr elements, Type type) {
  return ir
      .create(OperationState(ir.getUnknownLoc(), "tf.Const", {}, type,
                             ir.getNamedAttr("value", elements)))
      ->getResult(0);
}

Datum Rewriter::evaluate(const Term &term) {
  if (term.kind == Term::Symbol)
    return bindings.datumOf(term.symbol);
  if (term.kind != Term::Native) {
    SmallVector<Value> values = buildValues(term);
    return values.size() == 1 ? values[0] : Datum();
  }
  Scope scope{ir.getContext()};
  for (auto [index, child] : llvm::enumerate(term.children))
    scope.names["$" + std::to_string(index)] = evaluate(child);
  Datum result = term.code.evaluate(scope);
  if (auto attr = getOrNull<Attribute>(result))
    bindings.attrs[term.symbol] = attr;
  return result;
}

Attribute Rewriter::buildAttribute(const Term &term) {
  if (term.kind == Term::Symbol && bindings.attrs.contains(term.symbol))
    return bindings.attrs[term.symbol];
  auto attr = getOrNull<Attribute>(evaluate(term));
  if (!attr)
    giveUp(term);
  return attr;
}

SmallVector<Value> Rewriter::buildValues(const Term &term, TypeRange replaced) {
  SmallVector<Value> values;
  if (term.kind == Term::Symbol) {
    values = bindings.valuesOf(term.symbol);
  } else if (term.kind == Term::Op) {
    values = buildOp(term, replaced);
  } else if (term.kind == Term::Group) {
    for (const Term &child : term.children)
      values.append(buildValues(child));
  } else if (auto value = getOrNull<Value>(evaluate(term))) {
    values = {value};
  }
  if (values.empty())
    giveUp(term);
  if (term.kind == Term::Symbol || term.symbol.empty())
    return values;
  bindings.values[StringRef(term.symbol).rsplit("__").first] = values;
  return bindings.valuesOf(term.symbol);
}

/// The type that the op's builder would give it, or a looser one.
static Type inferType(const OpDeclaration &op, const OperationState &state) {
  if (auto elements =
          dyn_cast_if_present<ElementsAttr>(state.attributes.get("value"));
      elements && op.name == "tf.Const")
    return elements.getType();
  const OpInfo *info = OpRegistry::get().find(op.mnemonic());
  size_t typed = info ? info->typedOperand : 0;
  // Nothing but the context says what these convert to.
  if (op.results.size() != 1 || op.results[0].isVariadic ||
      typed >= state.operands.size() ||
      op.mnemonic().ends_with_insensitive("cast"))
    return {};
  auto operand = cast<ShapedType>(state.operands[typed].getType());
  TypeSet possible =
      admittedTypes(op.results[0].constraint, state.getContext());
  std::optional<DType> from = dtypeOf(operand);
  if (!from || possible.empty())
    return {};
  DType to = possible.members().front();
  for (DType kin : {complexType(*from), partType(*from), *from})
    if (possible.contains(kin) && !op.mnemonic().starts_with("Shape"))
      to = kin;
  Type element = toMLIR(to, state.getContext());

  if (state.name.hasTrait<OpTrait::SameOperandsAndResultShape>())
    return operand.clone(element);
  if (state.name.hasTrait<OpTrait::ResultsBroadcastableShape>() &&
      state.operands.size() == 2)
    if (Type both = OpTrait::util::getBroadcastedType(
            state.operands[0].getType(), state.operands[1].getType(), element))
      return both;
  return UnrankedTensorType::get(element);
}

SmallVector<Type> Rewriter::resultTypes(const Term &term,
                                        const OperationState &state,
                                        TypeRange replaced) {
  SmallVector<Type> types;
  for (const Term &given : term.returnTypes) {
    Datum datum = evaluate(given);
    auto value = getOrNull<Value>(datum);
    if (!types.emplace_back(value ? value.getType() : getOrNull<Type>(datum)))
      giveUp(given);
  }
  if (!types.empty())
    return types;
  if (term.op->keepsOperandType && !state.operands.empty())
    return {state.operands[0].getType()};
  if (!replaced.empty())
    return llvm::to_vector(replaced);
  if (Type type = inferType(*term.op, state))
    return {type};
  throw UnknownCode{"the builder that types an inner '" + term.op->name +
                    "'; give the op a returnType"};
}

SmallVector<Value> Rewriter::buildOp(const Term &term, TypeRange replaced) {
  OperationState state(ir.getUnknownLoc(), term.op->name);
  for (auto [child, parameter] : llvm::zip(term.children, term.op->arguments)) {
    if (!parameter.isAttribute) {
      SmallVector<Value> values = buildValues(child);
      if (values.empty() || (values.size() > 1 && !parameter.isVariadic))
        giveUp(child);
      state.addOperands(values);
    } else if (Attribute attr = buildAttribute(child)) {
      // The builder of a constant takes a bare number for a scalar.
      if (term.op->name == "tf.Const" && isa<IntegerAttr, FloatAttr>(attr))
        attr = DenseElementsAttr::get(
            RankedTensorType::get({}, cast<TypedAttr>(attr).getType()), attr);
      state.addAttribute(parameter.name, attr);
    }
  }
  state.addTypes(resultTypes(term, state, replaced));
  Operation *op = ir.create(state);
  if (breach.empty())
    breach = term.op->findBreach(op);
  return SmallVector<Value>(op->getResults());
}

/// How many values a result pattern gives, of the `open` that are still needed.
static size_t valueCount(const Term &term, size_t open) {
  if (term.kind != Term::Op || StringRef(term.symbol).contains("__"))
    return 1;
  return llvm::any_of(term.op->results, std::mem_fn(&Parameter::isVariadic))
             ? open
             : term.op->results.size();
}

static Operation *returnOf(func::FuncOp function) {
  return function.front().getTerminator();
}

/// MLIR checks a broadcast's result against its ranked operands alone, and so
/// refuses true types. Running the instance tells whether the type is true.
static bool isVerifiersMistake(StringRef message, func::FuncOp function) {
  return message.contains("not broadcast compatible with broadcasted") &&
         llvm::any_of(function.front(), [&](Operation &op) {
           return message.contains(
                      ("'" + op.getName().getStringRef() + "'").str()) &&
                  llvm::any_of(op.getOperandTypes(),
                               llvm::IsaPred<UnrankedTensorType>);
         });
}

Compiled rules::rewrite(const Rule &rule, const Instance &instance) {
  IRMapping copies;
  Compiled output;
  output.module = cast<ModuleOp>(instance.program.module.get()->clone(copies));
  Bindings bindings = instance.bindings;
  for (auto &entry : bindings.values)
    for (Value &value : entry.second)
      value = copies.lookup(value);
  func::FuncOp function = instance.program.entryIn(*output.module);
  Operation *root = returnOf(function)->getPrevNode();

  SmallVector<TypeRange> replaced(rule.results.size());
  TypeRange open = root->getResultTypes();
  for (size_t i = rule.results.size(); i-- > 0 && !open.empty();) {
    size_t count =
        std::min(valueCount(rule.results[i], open.size()), open.size());
    if (!StringRef(rule.results[i].symbol).contains("__"))
      replaced[i] = open.take_back(count);
    open = open.drop_back(count);
  }
  Rewriter rewriter(std::move(bindings), root);
  SmallVector<Value> values;
  for (auto [term, types] : llvm::zip_equal(rule.results, replaced))
    values.append(rewriter.buildValues(term, types));

  output.message = rewriter.breach;
  if (values.size() < root->getNumResults())
    output.message = "the result patterns give too few values";
  else
    returnOf(function)->setOperands(
        ArrayRef(values).take_back(root->getNumResults()));
  // Canonicalization drops what is left unused.
  auto ops = llvm::to_vector(llvm::make_pointer_range(function.front()));
  for (Operation *op : llvm::reverse(ops))
    if (op == root ? op->use_empty() : isOpTriviallyDead(op))
      op->erase();
  if (output.message.empty()) {
    output.message = verifierMessage(*output.module);
    if (isVerifiersMistake(output.message, function))
      return output;
  }
  // The module stays, for the user to see.
  if (!output.message.empty())
    output.status = Compiled::Status::InvalidIR;
  return output;
}

static bool follows(const Term &term, Value value, const Bindings &bindings) {
  Operation *op = value.getDefiningOp();
  if (term.kind == Term::Symbol) {
    auto argument = dyn_cast_if_present<BlockArgument>(
        getOrNull<Value>(bindings.datumOf(term.symbol)));
    return !argument || (!op && cast<BlockArgument>(value).getArgNumber() ==
                                    argument.getArgNumber());
  }
  if (term.kind == Term::Group && term.children.size() == 1)
    return follows(term.children[0], value, bindings);
  if (term.kind != Term::Op)
    return true;
  if (!op || op->getName().getStringRef() != term.op->name ||
      op->getNumOperands() < term.op->operandGroups())
    return false;
  auto operandsFollow = [&](ArrayRef<Value> operands) {
    return llvm::all_of(llvm::enumerate(term.children), [&](auto child) {
      auto [first, size] = term.op->operandsOf(child.index(), operands.size());
      return size != 1 || follows(child.value(), operands[first], bindings);
    });
  };
  return operandsFollow(llvm::to_vector(op->getOperands())) ||
         (op->hasTrait<OpTrait::IsCommutative>() &&
          operandsFollow(llvm::to_vector(llvm::reverse(op->getOperands()))));
}

bool rules::followsResultPattern(const Rule &rule, const Instance &instance,
                                 ModuleOp output) {
  func::FuncOp function = instance.program.entryIn(output);
  return function && !rule.results.empty() &&
         follows(rule.results.back(), returnOf(function)->getOperands().back(),
                 instance.bindings);
}
