#include "oracles/solver/SymbolicDomain.h"

#include "oracles/domain/Accuracy.h"
#include "oracles/semantics/OpRegistry.h"
#include "oracles/semantics/ReferenceEngine.h"
#include "oracles/tensor/TensorIR.h"

#include <cmath>

using namespace assay;
using namespace assay::proof;
using Form = TermNode::Kind;

namespace {

struct SymbolicStorage final : Storage {
  SymbolicStorage(Dims shape, Parts parts)
      : Storage(Kind::Symbolic), shape(shape), parts(std::move(parts)) {}

  /// The shape to which the terms broadcast. A tensor of another shape is a
  /// reshape of that, so that a chain of reshapes is only its last.
  Shape shape;
  Parts parts;
};

/// Names of unknown functions and of sites: these, and one for each primitive.
enum : int64_t { kChoice, kAnything, kRounding, kFirstUnary };
int64_t codeOf(UnaryFn fn) { return kFirstUnary + 2 * int64_t(fn); }
int64_t codeOf(BinaryFn fn) { return kFirstUnary + 2 * int64_t(fn) + 1; }

bool areConcrete(llvm::ArrayRef<Tensor> tensors) {
  return llvm::all_of(tensors, std::mem_fn(&Tensor::isConcrete));
}

/// Which zero or denormal Min and Max give is left open.
bool holdsTinyFloat(const Tensor &x) {
  return llvm::any_of(llvm::seq(x.size()), [&](int64_t index) {
    return std::abs(x.number(index)) < limitsOf(x.dtype()).smallestNormal;
  });
}

DType wordType(size_t bytes) {
  return DType(unsigned(DType::U8) + llvm::Log2_64(bytes));
}

} // namespace

Tensors SymbolicDomain::run(const OpCall &call, Dims trueShapes) {
  running = &call;
  runningShapes = trueShapes;
  checks.clear();
  if (call.name == "Const")
    if (auto splat = llvm::dyn_cast_if_present<mlir::SplatElementsAttr>(
            call.attr("value"));
        splat && splat.size() > kMaxSpelledOut) {
      mlir::ShapedType type = splat.getType();
      return {broadcast(tensorFromAttr(splat.resizeSplat(type.clone(Dims()))),
                        type.getShape())};
    }
  return ReferenceEngine(*this).run(call);
}

Tensor SymbolicDomain::tensorOf(DType type, Dims shape, Parts parts) {
  if (llvm::is_contained(shape, 0))
    return Tensor::zeros(type, shape);
  return {type, shape, new SymbolicStorage(shape, std::move(parts))};
}

Tensor SymbolicDomain::unknown(DType type, Dims shape) {
  if (!isPlain(type))
    stop(Stop::Unsupported, "cannot compute on " + nameOf(type));
  Parts parts;
  for (int part = 0; part < partCount(type); ++part)
    parts.push_back(terms.unknown(partType(type), shape));
  return tensorOf(type, shape, parts);
}

Parts SymbolicDomain::partsOf(const Tensor &x) {
  Parts parts;
  if (x.storage()->kind != Storage::Kind::Symbolic) {
    for (int part = 0; part < partCount(x.dtype()); ++part)
      parts.push_back(terms.valuesOf(x.concrete(), part));
    return parts;
  }
  const auto &held = *static_cast<SymbolicStorage *>(x.storage());
  parts = held.parts;
  // Leading axes of size 1 are a broadcast.
  if (x.shape().take_back(held.shape.size()) != Dims(held.shape))
    for (Term &part : parts)
      part = terms.make(Form::Reshape, partType(x.dtype()),
                        {Shape(x.shape()), {held.shape}}, part);
  return parts;
}

Parts SymbolicDomain::withSite(llvm::ArrayRef<Tensor> operands, Dims shape,
                               int64_t which) {
  Layout site = {Shape(shape)};
  site.numbers = {which, terms.nameFor(running->name)};
  llvm::append_range(site.numbers, runningShapes);
  for (const Tensor &operand : running->operands)
    site.operandShapes.emplace_back(operand.shape());
  Parts all;
  for (const Tensor &operand : operands)
    all.append(partsOf(operand));
  all.push_back(terms.make(Form::Site, DType::U8, std::move(site)));
  return all;
}

Tensor SymbolicDomain::apply(int64_t name, DType type, Dims shape,
                             llvm::ArrayRef<Term> operands) {
  Parts parts;
  for (int part = 0; part < partCount(type); ++part)
    parts.push_back(terms.make(
        {Form::Apply, partType(type), uint64_t(2 * name + part), operands}));
  return tensorOf(type, shape, parts);
}

Tensor SymbolicDomain::approximation(const Tensor &ideal,
                                     llvm::ArrayRef<Term> operands) {
  Parts parts = partsOf(ideal);
  for (auto [index, part] : llvm::enumerate(parts)) {
    Parts all = {part};
    llvm::append_range(all, operands);
    part =
        terms.make({Form::Approximation, partType(ideal.dtype()), index, all});
  }
  return tensorOf(ideal.dtype(), ideal.shape(), parts);
}

Parts SymbolicDomain::causes(Dims shape, int64_t which) {
  auto liesWithin = [&](const Tensor &operand) {
    return broadcastShapes(operand.shape(), shape) == shape;
  };
  if (OpRegistry::get().find(running->name)->form != OpInfo::Form::Other &&
      llvm::all_of(running->operands, liesWithin))
    return withSite(running->operands, shape, which);
  Layout layout;
  Parts operands;
  for (const Tensor &operand : running->operands) {
    operands.append(partsOf(operand));
    layout.operandShapes.resize(operands.size(), Shape(operand.shape()));
  }
  Parts all = withSite({}, shape, which);
  all.push_back(
      terms.make(Form::Digest, DType::U64, std::move(layout), operands));
  return all;
}

Tensor SymbolicDomain::unary(UnaryFn fn, const Tensor &x) {
  DType type = resultType(fn, x.dtype());
  bool exact = isExact(toleranceOf(fn, x.dtype()));
  if (x.isConcrete() && (exact || x.size() == 0))
    return numbers.unary(fn, x);
  if (isComplex(x.dtype())) {
    if (fn == UnaryFn::Real || fn == UnaryFn::Imag)
      return tensorOf(type, x.shape(), {partsOf(x)[fn == UnaryFn::Imag]});
    if (Tensor result = unaryByParts(fn, x))
      return result;
    return apply(codeOf(fn), type, x.shape(),
                 withSite(x, x.shape(), codeOf(fn)));
  }
  Parts operands = exact ? partsOf(x) : withSite(x, x.shape(), codeOf(fn));
  return tensorOf(type, x.shape(),
                  {terms.make({Form::Unary, type, uint64_t(fn), operands})});
}

Tensor SymbolicDomain::binary(BinaryFn fn, const Tensor &x, const Tensor &y) {
  require(x.dtype() == y.dtype(), "the operands differ in element type");
  DType type = resultType(fn, x.dtype());
  Shape shape = commonShape(x.shape(), y.shape());
  bool exact = isExact(toleranceOf(fn, x.dtype()));
  bool picks = isFloat(type) && (fn == BinaryFn::Min || fn == BinaryFn::Max);
  if (exact && x.isConcrete() && y.isConcrete() &&
      !(picks && (holdsTinyFloat(x) || holdsTinyFloat(y))))
    return numbers.binary(fn, x, y);
  if (fn == BinaryFn::Complex)
    return tensorOf(type, shape, {termOf(x), termOf(y)});
  if (exact && !picks && !isComplex(x.dtype()))
    return tensorOf(type, shape, {terms.binary(fn, termOf(x), termOf(y))});
  Tensor ideal = isComplex(x.dtype()) ? binaryByParts(fn, x, y) : Tensor();
  if (ideal && exact)
    return ideal;
  Parts operands = withSite({x, y}, shape, codeOf(fn));
  if (ideal)
    return approximation(ideal, operands);
  if (isComplex(type))
    return apply(codeOf(fn), type, shape, operands);
  return tensorOf(type, shape,
                  {terms.make({Form::Binary, type, uint64_t(fn), operands})});
}

Tensor SymbolicDomain::select(const Tensor &condition, const Tensor &x,
                              const Tensor &y) {
  if (condition.isConcrete() && x.isConcrete() && y.isConcrete())
    return numbers.select(condition, x, y);
  Shape shape = selectionShape(condition, x, y);
  Parts parts = partsOf(x);
  for (auto [part, otherwise] : llvm::zip_equal(parts, partsOf(y)))
    part = terms.select(termOf(condition), part, otherwise);
  return tensorOf(x.dtype(), shape, parts);
}

Tensor SymbolicDomain::convert(const Tensor &x, DType to) {
  if (x.isConcrete() || x.dtype() == to)
    return numbers.convert(x, to);
  if (isComplex(x.dtype()) || isComplex(to))
    stop(Stop::Unsupported, "complex numbers are converted by parts");
  return tensorOf(to, x.shape(), {terms.convert(termOf(x), to)});
}

Tensor SymbolicDomain::reinterpret(const Tensor &x, DType to) {
  if (!isFloat(x.dtype()) && !isFloat(to))
    return convert(x, to);
  return tensorOf(to, x.shape(), {terms.make({Form::Bits, to, 0, termOf(x)})});
}

Tensor SymbolicDomain::stackLast(llvm::ArrayRef<Tensor> columns) {
  return concat(
      llvm::map_to_vector(
          columns, [&](const Tensor &x) { return reshape(x, {x.size(), 1}); }),
      1);
}

Tensor SymbolicDomain::column(const Tensor &x, int64_t count, int64_t index) {
  return strided(x, x.size() / count, index, count);
}

Tensor SymbolicDomain::wordsOf(const Tensor &x) {
  if (isComplex(x.dtype()))
    return wordsOf(
        stackLast({unary(UnaryFn::Real, x), unary(UnaryFn::Imag, x)}));
  return reinterpret(x, wordType(byteSize(x.dtype())));
}

Tensor SymbolicDomain::bitcast(const Tensor &x, DType to, Dims shape) {
  if (x.isConcrete())
    return numbers.bitcast(x, to, shape);
  Tensor words = wordsOf(x);
  DType word = wordType(byteSize(partType(to)));
  int64_t fromWidth = widthOf(words.dtype()), toWidth = widthOf(word);
  if (fromWidth > toWidth) {
    Tensors pieces;
    for (int64_t shift = 0; shift < fromWidth; shift += toWidth)
      pieces.push_back(convert(
          binary(BinaryFn::Shr, words, Tensor::scalar(words.dtype(), shift)),
          word));
    words = stackLast(pieces);
  } else if (fromWidth < toWidth) {
    Tensor joined = Tensor::scalar(word, 0);
    for (int64_t count = toWidth / fromWidth, i = 0; i < count; ++i)
      joined =
          binary(BinaryFn::Or, joined,
                 binary(BinaryFn::Shl, convert(column(words, count, i), word),
                        Tensor::scalar(word, i * fromWidth)));
    words = joined;
  }
  Tensor values = reinterpret(words, partType(to));
  if (isComplex(to))
    values =
        binary(BinaryFn::Complex, column(values, 2, 0), column(values, 2, 1));
  return reshape(values, shape);
}

Tensor SymbolicDomain::byParts(Form kind, llvm::ArrayRef<Tensor> operands,
                               Dims shape, Dims arguments) {
  DType type = operands[0].dtype();
  Layout layout = {Shape(shape), {}, llvm::to_vector(arguments)};
  llvm::SmallVector<Parts, 2> sources(partCount(type));
  for (const Tensor &operand : operands) {
    require(operand.dtype() == type, "the operands differ in element type");
    layout.operandShapes.emplace_back(operand.shape());
    for (auto [source, part] : llvm::zip_equal(sources, partsOf(operand)))
      source.push_back(part);
  }
  Parts parts;
  for (const Parts &source : sources)
    parts.push_back(terms.make(kind, partType(type), layout, source));
  return tensorOf(type, shape, parts);
}

Tensor SymbolicDomain::strided(const Tensor &x, Dims shape, int64_t offset,
                               Dims strides) {
  if (x.isConcrete() &&
      (x.size() != 1 || elementCount(shape) <= kMaxSpelledOut))
    return numbers.strided(x, shape, offset, strides);
  if (offset == 0 && broadcastShapes(x.shape(), shape) == shape &&
      strides == Dims(broadcastStrides(x.shape(), shape)))
    return tensorOf(x.dtype(), shape, partsOf(x));
  Shape arguments(strides);
  arguments.push_back(offset);
  return byParts(Form::Strided, x, shape, arguments);
}

Tensor SymbolicDomain::gather(const Tensor &x, Dims shape,
                              llvm::ArrayRef<int64_t> starts) {
  return x.isConcrete() ? numbers.gather(x, shape, starts)
                        : byParts(Form::Gather, x, shape, starts);
}

Tensor SymbolicDomain::concat(llvm::ArrayRef<Tensor> parts, int64_t axis) {
  if (areConcrete(parts))
    return numbers.concat(parts, axis);
  if (parts.size() == 1)
    return parts[0];
  Shape shape(parts[0].shape());
  for (const Tensor &part : parts.drop_front())
    shape[axis] += part.dim(axis);
  return byParts(Form::Concat, parts, shape, axis);
}

Tensor SymbolicDomain::reduce(BinaryFn fn, const Tensor &x) {
  bool exact = !isInexact(x.dtype());
  if (x.size() == 0 || (exact && x.isConcrete()))
    return numbers.reduce(fn, x);
  Shape shape = {x.dim(0), x.dim(2)};
  if (x.dim(1) == 1)
    return reshape(x, shape);
  Tensor ideal = isComplex(x.dtype()) && fn != BinaryFn::Add
                     ? Domain::reduce(fn, x)
                     : byParts(Form::Reduce, x, shape, int64_t(fn));
  return approximately(ideal, {});
}

Tensor SymbolicDomain::matmul(const Tensor &x, const Tensor &y) {
  bool exact = !isInexact(x.dtype());
  if (x.size() == 0 || y.size() == 0 || (exact && areConcrete({x, y})))
    return numbers.matmul(x, y);
  Tensor ideal =
      isComplex(x.dtype())
          ? Domain::matmul(x, y)
          : byParts(Form::MatMul, {x, y}, {x.dim(0), x.dim(1), y.dim(2)}, {});
  return approximately(ideal, {});
}

void SymbolicDomain::check(const Tensor &condition, Stop kind,
                           const llvm::Twine &otherwise) {
  if (condition.isConcrete())
    numbers.check(condition, kind, otherwise);
  else
    checks.push_back(condition);
}

Tensor SymbolicDomain::approximately(const Tensor &x, Tolerance) {
  return isInexact(x.dtype()) ? approximation(x, causes(x.shape(), kRounding))
                              : x;
}

Tensor SymbolicDomain::either(const Tensor &x, const Tensor &other) {
  if (areConcrete({x, other}) &&
      gapBetween(x, numbers.broadcast(other, x.shape())) == Gap::None)
    return x;
  Parts operands = partsOf(x);
  operands.append(causes(x.shape(), kChoice));
  return select(apply(kChoice, DType::Bool, x.shape(), operands), x, other);
}

Tensor SymbolicDomain::unspecifiedWhere(const Tensor &condition,
                                        const Tensor &x) {
  if (condition.isConcrete() && !condition.bytes().contains('\1'))
    return x;
  Parts operands = partsOf(x);
  operands.append(causes(x.shape(), kAnything));
  return select(condition, apply(kAnything, x.dtype(), x.shape(), operands), x);
}
