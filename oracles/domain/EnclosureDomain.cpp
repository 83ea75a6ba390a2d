#include "oracles/domain/EnclosureDomain.h"

#include "oracles/domain/Accuracy.h"

using namespace assay;

namespace {

/// A set is twelve times the size of a float.
constexpr int64_t kMaxSets = kMaxElements / 8;

/// The tensor whose part `i`, counted across elements, is `setAt(i)`.
template <typename Fn>
Tensor generate(DType type, Dims shape, Fn setAt) {
  Tensor result = allocateSets(type, shape);
  for (auto [i, set] : llvm::enumerate(setsOf(result)))
    set = setAt(i);
  return settle(result);
}

template <typename Fn>
Tensor generateBoxes(DType type, Dims shape, Fn boxAt) {
  Tensor result = allocateSets(type, shape);
  for (int64_t i = 0; i < result.size(); ++i)
    std::copy_n(boxAt(i).begin(), partCount(type),
                &setsOf(result)[i * partCount(type)]);
  return result;
}

const ValueBox &boxOf(const Tensor &enclosed, int64_t index) {
  return enclosed.data<ValueBox>()[index];
}

ValueSet rounded(ValueSet set, DType type, Tolerance tolerance = {}) {
  set.round(type, tolerance);
  return set;
}

/// A concrete tensor of the lowest member of each set.
Tensor lowestOf(const Tensor &enclosed) {
  Tensor result = Tensor::allocate(enclosed.dtype(), enclosed.shape());
  int parts = partCount(enclosed.dtype());
  for (auto [i, set] : llvm::enumerate(setsOf(enclosed)))
    result.setNumber(i / parts, set.single().value_or(set.low), i % parts);
  return result;
}

/// What the order of combining `terms` can add to the result of one order.
void addReordering(ValueSet &result, BinaryFn fn,
                   llvm::ArrayRef<ValueSet> terms, DType type) {
  const Limits &limits = limitsOf(type);
  long double error = terms.size() * limits.epsilon;
  long double largest = fn == BinaryFn::Mul, smallest = 1;
  for (const ValueSet &term : terms) {
    if (fn == BinaryFn::Add) {
      largest += term.magnitude();
    } else {
      largest *= std::max(term.magnitude(), 1.0L);
      if (term.hasFinite() && !term.contains(0))
        smallest *= std::min({std::abs(term.low), std::abs(term.high), 1.0L});
    }
  }
  if (largest * (1 + error) > limits.highest ||
      smallest < limits.smallestNormal) {
    result = ValueSet::anything(type);
    return;
  }
  if (fn == BinaryFn::Mul)
    result.widen(error * result.magnitude());
  else if (largest != 0)
    result.widen(error * largest +
                 terms.size() * limits.smallestNormal * (type != DType::F16));
  result.round(type);
}

} // namespace

Tensor assay::allocateSets(DType type, Dims shape) {
  if (elementCount(shape) > kMaxSets)
    stop(Stop::Limit, "a tensor of shape " + toString(shape) +
                          " is too large to bound its rounding");
  return Tensor::allocate(type, shape, Storage::Kind::Enclosure,
                          partCount(type) * sizeof(ValueSet));
}

llvm::MutableArrayRef<ValueSet> assay::setsOf(const Tensor &enclosed) {
  return {enclosed.data<ValueSet>(),
          size_t(enclosed.size() * partCount(enclosed.dtype()))};
}

Tensor assay::enclose(const Tensor &x) {
  if (x.storage()->kind == Storage::Kind::Enclosure)
    return x;
  Tensor result = allocateSets(x.concrete().dtype(), x.shape());
  int parts = partCount(x.dtype());
  long double smallestNormal =
      isInexact(x.dtype()) ? limitsOf(x.dtype()).smallestNormal : 0;
  for (auto [i, set] : llvm::enumerate(setsOf(result))) {
    long double value = x.number(i / parts, i % parts);
    set = ValueSet::of(value);
    // Rounding is costly, and leaves a normal number of the type as it is.
    if (std::abs(value) < smallestNormal)
      set.round(x.dtype());
  }
  return result;
}

Tensor assay::settle(const Tensor &enclosed) {
  bool certain = !isInexact(enclosed.dtype()) &&
                 llvm::all_of(setsOf(enclosed), [](const ValueSet &set) {
                   return set.single().has_value();
                 });
  return certain ? lowestOf(enclosed) : enclosed;
}

bool assay::hasDenormal(const Tensor &x) {
  if (!isInexact(x.dtype()) || x.dtype() == DType::F16 || !x.isConcrete())
    return false;
  for (int64_t i = 0; i < x.size(); ++i)
    for (int part = 0; part < partCount(x.dtype()); ++part)
      if (long double size = std::abs(x.number(i, part));
          size != 0 && size < limitsOf(x.dtype()).smallestNormal)
        return true;
  return false;
}

bool assay::mayBeEqual(const Tensor &left, const Tensor &right) {
  if (left.dtype() != right.dtype() || left.shape() != right.shape())
    return false;
  Tensor a = enclose(left), b = enclose(right);
  return llvm::equal(setsOf(a), setsOf(b), std::mem_fn(&ValueSet::overlaps));
}

Tensor EnclosureDomain::unary(UnaryFn fn, const Tensor &x) {
  DType from = x.dtype(), to = resultType(fn, from);
  if (!isInexact(from) && x.isConcrete())
    return numbers.unary(fn, x);
  Tensor in = enclose(x);
  llvm::ArrayRef<ValueSet> sets = setsOf(in);
  if (!isInexact(from)) {
    Tensor sample = numbers.unary(fn, lowestOf(in));
    return generate(to, x.shape(), [&](size_t i) {
      return sets[i].single() ? ValueSet::of(sample.number(i))
                              : ValueSet::anything(to);
    });
  }
  if (!isComplex(from))
    return generate(to, x.shape(), [&](size_t i) {
      return rounded(apply(fn, sets[i]), to, toleranceOf(fn, from));
    });
  if (fn == UnaryFn::Real || fn == UnaryFn::Imag)
    return generate(to, x.shape(), [&](size_t i) {
      return boxOf(in, i)[fn == UnaryFn::Imag];
    });
  if (Tensor byParts = unaryByParts(fn, in))
    return byParts;
  return generateBoxes(to, x.shape(),
                       [&](size_t i) { return apply(fn, boxOf(in, i), from); });
}

Tensor EnclosureDomain::integerBinary(BinaryFn fn, const Tensor &x,
                                      const Tensor &y) {
  DType type = x.dtype();
  // Wrapping makes all but these jump.
  if (type == DType::Bool && fn != BinaryFn::Xor)
    fn = fn == BinaryFn::And  ? BinaryFn::Min
         : fn == BinaryFn::Or ? BinaryFn::Max
                              : fn;
  bool monotonic = fn == BinaryFn::Min || fn == BinaryFn::Max ||
                   resultType(fn, DType::I8) == DType::Bool;
  Tensor sample = numbers.binary(fn, lowestOf(x), lowestOf(y));
  return generate(sample.dtype(), x.shape(), [&](size_t i) {
    const ValueSet &a = setsOf(x)[i], &b = setsOf(y)[i];
    if (a.single() && b.single())
      return ValueSet::of(sample.number(i));
    return monotonic ? apply(fn, a, b) : ValueSet::anything(type);
  });
}

Tensor EnclosureDomain::binary(BinaryFn fn, const Tensor &x, const Tensor &y) {
  require(x.dtype() == y.dtype(), "the operands differ in element type");
  DType from = x.dtype(), to = resultType(fn, from);
  if (!isInexact(from) && x.isConcrete() && y.isConcrete())
    return numbers.binary(fn, x, y);
  Shape shape = commonShape(x.shape(), y.shape());
  Tensor a = broadcast(enclose(x), shape), b = broadcast(enclose(y), shape);
  if (!isInexact(from))
    return integerBinary(fn, a, b);
  if (fn == BinaryFn::Complex)
    return generate(to, shape,
                    [&](size_t i) { return setsOf(i % 2 ? b : a)[i / 2]; });
  if (!isComplex(from))
    return generate(to, shape, [&](size_t i) {
      Tolerance tolerance = toleranceOf(fn, from);
      // A whole exponent is taken by repeated squaring, whose error adds up.
      if (fn == BinaryFn::Pow && !kHalves.contains(from))
        tolerance.relative += std::min(setsOf(b)[i].magnitude(), 2048.0L);
      return rounded(apply(fn, setsOf(a)[i], setsOf(b)[i]), to, tolerance);
    });
  Tensor byParts = binaryByParts(fn, a, b);
  if (!byParts)
    return generateBoxes(to, shape, [&](size_t i) {
      return apply(fn, boxOf(a, i), boxOf(b, i), from);
    });
  if (fn != BinaryFn::Mul)
    return byParts;
  // Scalar code recovers infinities from a NaN product; vector code does not.
  return generateBoxes(to, shape, [&](size_t i) {
    const ValueBox &product = boxOf(byParts, i);
    ValueSet any = ValueSet::anything(to);
    return product[0].nan || product[1].nan ? ValueBox{any, any} : product;
  });
}

Tensor EnclosureDomain::select(const Tensor &condition, const Tensor &x,
                               const Tensor &y) {
  if (condition.isConcrete() && x.isConcrete() && y.isConcrete())
    return numbers.select(condition, x, y);
  Shape shape = selectionShape(condition, x, y);
  Tensor mask = broadcast(enclose(condition), shape);
  Tensor a = broadcast(enclose(x), shape), b = broadcast(enclose(y), shape);
  return generate(x.dtype(), shape, [&](size_t i) {
    const ValueSet &chosen = setsOf(mask)[i / partCount(x.dtype())];
    ValueSet set;
    if (chosen.contains(1))
      set.add(setsOf(a)[i]);
    if (chosen.contains(0))
      set.add(setsOf(b)[i]);
    return set;
  });
}

Tensor EnclosureDomain::convert(const Tensor &x, DType to) {
  if (x.dtype() == to)
    return x;
  if (x.isConcrete() && !isInexact(x.dtype()) && !isInexact(to))
    return numbers.convert(x, to);
  if (to == DType::Bool)
    return unary(UnaryFn::Not,
                 binary(BinaryFn::Eq, x, Tensor::scalar(x.dtype(), 0)));
  Tensor in = enclose(x);
  return generate(to, x.shape(), [&](size_t i) {
    ValueSet set = setsOf(in)[i];
    if (isInexact(to))
      return rounded(set, to);
    if (!isInexact(x.dtype()) && set.single())
      return ValueSet::of(Tensor::scalar(to, set.low).number(0));
    ValueSet whole = {std::trunc(set.low), std::trunc(set.high)};
    bool fits = set.isFinite() && whole.low >= limitsOf(to).lowest &&
                whole.high <= limitsOf(to).highest;
    return fits ? whole : ValueSet::anything(to);
  });
}

Tensor EnclosureDomain::bitcast(const Tensor &x, DType to, Dims shape) {
  if (x.isConcrete())
    return numbers.bitcast(x, to, shape);
  // A set knows neither the sign of a zero nor the bits of a NaN.
  llvm::ArrayRef<ValueSet> sets = setsOf(x);
  auto hasKnownBits = [&](const ValueSet &set) {
    return set.single() && !set.nan &&
           !(isInexact(x.dtype()) && set.contains(0));
  };
  Tensor sample = enclose(numbers.bitcast(lowestOf(x), to, shape));
  size_t fromBytes = byteSize(partType(x.dtype())),
         toBytes = byteSize(partType(to));
  return generate(to, shape, [&](size_t i) {
    auto sources = sets.slice(i * toBytes / fromBytes,
                              std::max<size_t>(toBytes / fromBytes, 1));
    return llvm::all_of(sources, hasKnownBits) ? setsOf(sample)[i]
                                               : ValueSet::anything(to);
  });
}

Tensor EnclosureDomain::concat(llvm::ArrayRef<Tensor> parts, int64_t axis) {
  if (llvm::all_of(parts, std::mem_fn(&Tensor::isConcrete)))
    return numbers.concat(parts, axis);
  return DenseDomain::concat(llvm::map_to_vector<2>(parts, enclose), axis);
}

Tensor EnclosureDomain::reduce(BinaryFn fn, const Tensor &x) {
  DType type = x.dtype();
  if (!isInexact(type) && x.isConcrete())
    return numbers.reduce(fn, x);
  Tensor inOrder = Domain::reduce(fn, x);
  // Two terms have only one order.
  if (!isInexact(type) || x.dim(1) <= 2 ||
      (fn != BinaryFn::Add && fn != BinaryFn::Mul))
    return inOrder;
  bool mixesParts = isComplex(type) && fn == BinaryFn::Mul;
  Tensor terms = enclose(mixesParts ? unary(UnaryFn::Abs, x) : x);
  Tensor totals = enclose(inOrder);
  size_t n = x.dim(1), width = x.dim(2) * partCount(terms.dtype());
  return generate(type, totals.shape(), [&](size_t i) {
    size_t column = mixesParts ? i / 2 : i;
    llvm::SmallVector<ValueSet> line;
    for (size_t k = 0; k < n; ++k)
      line.push_back(
          setsOf(terms)[(column / width * n + k) * width + column % width]);
    ValueSet total = setsOf(totals)[i];
    if (mixesParts)
      total.widen(4 * n * limitsOf(type).epsilon *
                  setsOf(totals)[i ^ 1].magnitude());
    addReordering(total, fn, line, type);
    return total;
  });
}

void EnclosureDomain::check(const Tensor &condition, Stop kind,
                            const llvm::Twine &otherwise) {
  Tensor enclosed = enclose(condition);
  for (const ValueSet &set : setsOf(enclosed))
    if (!set.contains(1))
      stop(kind, otherwise);
}

Tensor EnclosureDomain::approximately(const Tensor &x, Tolerance tolerance) {
  Tensor in = enclose(x);
  return generate(x.dtype(), x.shape(), [&](size_t i) {
    ValueSet set = setsOf(in)[i];
    if (isComplex(x.dtype()) && tolerance.relative != 0)
      set.widen(tolerance.relative * limitsOf(x.dtype()).epsilon *
                setsOf(in)[i ^ 1].magnitude());
    return rounded(set, x.dtype(), tolerance);
  });
}

Tensor EnclosureDomain::either(const Tensor &x, const Tensor &other) {
  Tensor unknown = generate(
      DType::Bool, {}, [](size_t) { return ValueSet::anything(DType::Bool); });
  return select(unknown, x, other);
}

Tensor EnclosureDomain::unspecifiedWhere(const Tensor &condition,
                                         const Tensor &x) {
  return select(condition,
                generate(x.dtype(), {},
                         [&](size_t) { return ValueSet::anything(x.dtype()); }),
                x);
}
