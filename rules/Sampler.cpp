#include "rules/Sampler.h"

#include "generators/Values.h"
#include "oracles/semantics/OpRegistry.h"
#include "oracles/tensor/TensorIR.h"

using namespace assay;
using namespace assay::rules;
using namespace mlir;

using Role = Sample::Role;

/// The argument whose element type picks the kernel.
static size_t typedArgument(const OpDeclaration &op) {
  const OpInfo *info = OpRegistry::get().find(op.mnemonic());
  int64_t remaining = info ? std::max(info->typedOperand, 0) : 0;
  size_t last = 0;
  for (auto [index, argument] : llvm::enumerate(op.arguments))
    if (!argument.isAttribute && remaining-- >= 0)
      last = index;
  return last;
}

Sampler::Sampler(const Rule &rule, Engine &engine, MLIRContext &context)
    : rule(rule), engine(engine), context(context) {
  llvm::StringSet<> layouts;
  walk(rule.source, [&](const Term &term) {
    if (term.kind != Term::Op)
      return;
    for (auto [index, child] : llvm::enumerate(term.children)) {
      if (term.op->arguments[index].isAttribute)
        continue;
      noteOperand(child, term.op->arguments[index]);
      if (isLayout(*term.op, index))
        layouts.insert(child.symbol);
    }
  });
  std::pair<bool, size_t> best;
  walk(rule.source, [&](const Term &term) {
    size_t count = admitted.lookup(term.symbol).members().size();
    std::pair merit(!layouts.contains(term.symbol), count);
    if (term.kind != Term::Op && count != 0 && merit > best) {
      best = merit;
      principal = term.symbol;
    }
  });
  for (const Guard &guard : rule.guards) {
    if (!guard.isOnType)
      llvm::append_range(hints, guard.test.literals());
    if (guard.test.text().contains_insensitive("const"))
      perhapsConstant.insert_range(guard.arguments);
  }
}

void Sampler::noteOperand(const Term &term, const Parameter &parameter) {
  TypeSet declared = admittedTypes(parameter.constraint, &context);
  TypeSet &types = admitted.try_emplace(term.symbol, kPlain).first->second;
  types = types & declared;
  for (const Guard &guard : rule.guards) {
    if (!guard.isOnType || guard.self != term.symbol)
      continue;
    TypeSet wanted = admittedTypes(guard.test, &context);
    if (!wanted.empty() && !declared.empty() && (wanted & declared).empty())
      impossible = term.symbol;
    types = types & wanted;
  }
  if (term.kind == Term::Group)
    for (const Term &child : term.children)
      noteOperand(child, parameter);
}

bool Sampler::isLayout(const OpDeclaration &op, size_t index) {
  const OpInfo *info = OpRegistry::get().find(op.mnemonic());
  return info && info->form == OpInfo::Form::Other &&
         (index != typedArgument(op) || info->typedOperand < 0 ||
          (info->types - kIntegers).empty()) &&
         (admittedTypes(op.arguments[index].constraint, &context) - kIntegers)
             .empty();
}

unsigned Sampler::add(Sample::Item item) {
  sample.items.push_back(std::move(item));
  return sample.items.size() - 1;
}

Attribute Sampler::build(const Snippet &code) {
  Scope scope{&context};
  return getOrNull<Attribute>(code.evaluate(scope));
}

Attribute Sampler::drawAttribute(const Parameter &parameter) {
  Builder builder(&context);
  std::vector<Datum> literals = parameter.constraint.literals();
  llvm::append_range(literals, hints);
  llvm::append_values(literals, int64_t(0), int64_t(1), int64_t(2), int64_t(-1),
                      0.5);
  SmallVector<Attribute> options = {builder.getBoolAttr(false),
                                    builder.getBoolAttr(true)};
  for (const Datum &literal : literals) {
    if (const auto *text = std::get_if<std::string>(&literal))
      options.push_back(builder.getStringAttr(*text));
    if (const auto *real = std::get_if<double>(&literal))
      options.push_back(builder.getF32FloatAttr(*real));
    if (const auto *whole = std::get_if<int64_t>(&literal))
      llvm::append_values(options, builder.getI64IntegerAttr(*whole),
                          builder.getF32FloatAttr(*whole));
  }
  llvm::erase_if(options, [&](Attribute option) {
    Scope scope{&context, {{"$_self", option}}};
    return parameter.constraint.holds(scope) != true;
  });
  return options.empty() ? Attribute() : choices->from(options);
}

Attribute Sampler::bindAttribute(const Term *term, const Parameter &parameter,
                                 Attribute proposed) {
  Attribute attr = build(parameter.byDefault);
  if (!term)
    return attr || parameter.byDefault ? attr : proposed;
  if (sample.attrs.contains(term->symbol))
    return sample.attrs[term->symbol];
  attr = proposed ? proposed : attr;
  Attribute other;
  if (term->code)
    other = build(term->code);
  else if (!attr || choices->percent(proposed ? 10 : 60))
    other = drawAttribute(parameter);
  return sample.attrs[term->symbol] = other ? other : attr;
}

Sample::Item Sampler::drawConstantItem(const Term *attr, const Tensor &proposed,
                                       bool isLayout) {
  Attribute fixed;
  if (attr)
    fixed = attr->code ? build(attr->code) : sample.attrs.lookup(attr->symbol);
  Tensor tensor = proposed;
  if (fixed) {
    tensor = tensorFromAttr(fixed);
    if (!isLayout && tensor.dtype() != proposed.dtype())
      throw Miss{Miss::NotAdmitted};
  } else if (!isLayout) {
    Datum hint =
        hints.empty() || choices->percent(30) ? Datum() : choices->from(hints);
    if (const auto *whole = std::get_if<int64_t>(&hint))
      tensor = filledWith(proposed.dtype(), proposed.shape(), *whole);
    else
      tensor = drawConstant(*choices, proposed.dtype(), proposed.shape());
  }
  if (attr)
    sample.attrs[attr->symbol] = toAttr(tensor, &context);
  return {tensor, isLayout ? Role::Layout : Role::Constant};
}

Sample::Ids Sampler::bindOperand(const Term &term, ArrayRef<Tensor> proposed,
                                 bool isLayout) {
  if (sample.values.contains(term.symbol))
    return sample.values[term.symbol];
  Sample::Ids ids;
  if (term.kind == Term::Group) {
    if (proposed.size() != term.children.size())
      throw Miss();
    for (auto [child, tensor] : llvm::zip_equal(term.children, proposed))
      ids.append(bindOperand(child, tensor, isLayout));
    return sample.values[term.symbol] = ids;
  }
  for (const Tensor &tensor : proposed)
    if (term.kind == Term::Constant ||
        (perhapsConstant.contains(term.symbol) && choices->percent(80)))
      ids.push_back(add(
          drawConstantItem(term.children.empty() ? nullptr : &term.children[0],
                           tensor, isLayout)));
    else
      ids.push_back(add({tensor, isLayout ? Role::Layout : Role::Argument}));
  return sample.values[term.symbol] = ids;
}

static Shape provable(Shape shape) {
  for (int64_t &size : shape)
    size = std::min(size, kLongestAxis);
  return shape;
}

Tensor Sampler::drawSeed(const Term &term, ArrayRef<const Term *> children) {
  const OpDeclaration &op = *term.op;
  const OpInfo *info = OpRegistry::get().find(op.mnemonic());
  size_t typed = typedArgument(op);
  TypeSet types = op.operandGroups() == 0
                      ? kPlain
                      : admitted.lookup(children[typed]->symbol);
  if (types.empty())
    throw Miss{Miss::Unsupported, "'" + op.name + "' takes no modelled type"};
  auto decided = [&](size_t index) {
    const Term *child = children[index];
    if (child->kind == Term::Group && !child->children.empty())
      child = &child->children[0];
    Sample::Ids ids = sample.values.lookup(child->symbol);
    return ids.empty() ? Tensor() : sample.items[ids[0]].tensor;
  };

  Tensor seed = op.operandGroups() ? decided(typed) : Tensor();
  for (size_t index = 0; index < children.size() && !seed; ++index)
    if (Tensor other = decided(index);
        other && types.contains(other.dtype()) && !isLayout(op, index) &&
        op.arguments[index].constraint.text() ==
            op.arguments[typed].constraint.text())
      seed = other;
  if (!seed) {
    Shape own = choices->percent(70) ? shape : provable(drawShape(*choices));
    seed =
        drawTensor(*choices, types.contains(type) ? type : choices->type(types),
                   own, choices->oneOf({Flavor::Positive, Flavor::Tame}));
  }
  if (!types.contains(seed.dtype()))
    throw Miss{Miss::NotAdmitted};
  if (info && !info->types.contains(seed.dtype()))
    throw Miss{Miss::NoKernel};
  return seed;
}

void Sampler::runBelow(const Term &term) {
  if (term.kind == Term::Group)
    for (const Term &child : term.children)
      runBelow(child);
  if (term.kind != Term::Op || sample.values.contains(term.symbol))
    return;
  Sample::Ids results = runOp(term);
  auto [name, suffix] = StringRef(term.symbol).rsplit("__");
  sample.values[name] = results;
  size_t index = 0;
  if (&term != &rule.source && !suffix.getAsInteger(10, index)) {
    if (index >= results.size())
      throw Miss();
    sample.values[term.symbol] = {results[index]};
  }
}

Sample::Ids Sampler::runOp(const Term &term) {
  const OpDeclaration &op = *term.op;
  auto children = llvm::to_vector(llvm::make_pointer_range(term.children));
  for (size_t i = 0; i < children.size(); ++i) {
    runBelow(term.children[i]);
    if (term.children[i].commutes && choices->percent(50))
      std::swap(children[i], children[i + 1]);
  }
  std::optional<Proposal> proposal =
      propose(op, drawSeed(term, children), *choices, engine, context);
  if (!proposal || proposal->operands.size() < op.operandGroups())
    throw Miss();

  Sample::Step step{&op};
  for (auto [index, parameter] : llvm::enumerate(op.arguments)) {
    const Term *child = index < children.size() ? children[index] : nullptr;
    if (parameter.isAttribute) {
      if (Attribute attr = bindAttribute(child, parameter,
                                         proposal->attrs.get(parameter.name)))
        step.attrs.set(parameter.name, attr);
      continue;
    }
    auto [first, size] = op.operandsOf(index, proposal->operands.size());
    auto proposed = ArrayRef(proposal->operands).slice(first, size);
    Sample::Ids ids = bindOperand(*child, proposed, isLayout(op, index));
    if (ids.empty())
      throw Miss();
    // An inner op may have several results, or stand first in a list.
    if (!parameter.isVariadic)
      ids.truncate(1);
    if (!isLayout(op, index) && !proposed.empty() &&
        sample.items[ids[0]].tensor.dtype() != proposed[0].dtype())
      throw Miss{Miss::NotAdmitted};
    step.operands.append(ids);
  }

  auto operands = llvm::map_to_vector<4>(
      step.operands, [&](unsigned id) { return sample.items[id].tensor; });
  for (Tensor &result :
       engine.run({op.mnemonic(), operands, proposal->resultTypes, nullptr,
                   step.attrs}))
    step.results.push_back(add({std::move(result), Role::Result}));
  sample.steps.push_back(step);
  return step.results;
}

Sample Sampler::draw(DType wanted, Choices &source, bool preferScalars) {
  sample = {};
  choices = &source;
  type = wanted;
  int64_t rank =
      preferScalars ? 0 : source.oneOf({0, 1, 1, 2, 2, 2, 3, 4, 4, 5});
  shape = provable(drawShape(source, rank, rank));
  bool hasBitcast = false;
  walk(rule.source, [&](const Term &term) {
    hasBitcast |= term.kind == Term::Op && term.op->mnemonic() == "Bitcast";
  });
  // These are the sizes that a Bitcast can join into one element.
  if (hasBitcast && rank && rank < 3 && source.percent(30))
    shape.back() = source.oneOf({2, 4, 8, 16});
  try {
    runBelow(rule.source);
  } catch (EvalError &error) {
    throw Miss{error.kind == Stop::NoKernel      ? Miss::NoKernel
               : error.kind == Stop::Unsupported ? Miss::Unsupported
                                                 : Miss::DoesNotRun,
               "the source pattern does not run: " + error.message};
  }
  Sample::Ids ids = sample.values.lookup(principal);
  if (ids.empty() || sample.items[ids[0]].tensor.dtype() != wanted)
    throw Miss{Miss::NotAdmitted};
  return std::move(sample);
}
