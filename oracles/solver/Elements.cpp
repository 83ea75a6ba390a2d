#include "oracles/solver/Elements.h"

using namespace assay;
using namespace assay::proof;
using enum TermNode::Kind;

constexpr int64_t kMaxSpent = 200'000;

static llvm::ArrayRef<Term> termsIn(const Tensor &table) {
  return {table.data<Term>(), size_t(table.size())};
}

void Elements::spend(int64_t count) {
  if (count > kMaxSpent - spent)
    stop(Stop::Limit, "the proof needs more than " + llvm::Twine(kMaxSpent) +
                          " elements one by one");
  spent += count;
}

Tensor Elements::tabulate(Dims shape,
                          llvm::function_ref<Term(int64_t)> termAt) {
  spend(elementCount(shape));
  Tensor result = Tensor::allocate(DType::U32, shape);
  for (int64_t i = 0; i < result.size(); ++i)
    result.data<Term>()[i] = termAt(i);
  return result;
}

Tensor Elements::spellElementwise(const TermNode &node) {
  Shape shape;
  for (Term operand : node.operands)
    shape = commonShape(shape, tables.at(operand).shape());
  spend(elementCount(shape));
  Tensors sources;
  for (Term operand : node.operands)
    sources.push_back(mover.broadcast(tables.at(operand), shape));
  llvm::SmallVector<Term> operands(sources.size());
  return tabulate(shape, [&](int64_t i) {
    for (auto [operand, source] : llvm::zip_equal(operands, sources))
      operand = termsIn(source)[i];
    return terms.make({node.kind, node.type, node.payload, operands});
  });
}

Term Elements::combine(BinaryFn fn, llvm::SmallVector<Term> operands) {
  spend(operands.size());
  // Among integers the order does not matter, and among floats this is only
  // the value over the reals.
  llvm::sort(operands);
  Term total = operands[0];
  for (Term operand : llvm::drop_begin(operands))
    total = terms.binary(fn, total, operand);
  return total;
}

Tensor Elements::spellLaidOut(Term term) {
  TermNode node = terms[term];
  const Layout &layout = terms.layoutOf(term);
  Dims shape = layout.shape, numbers = layout.numbers;
  if (node.kind == Dense)
    return tabulate(shape, [&](int64_t i) {
      return terms.elementOf(layout.values, i, numbers[0]);
    });
  if (node.operands.empty())
    return tabulate(shape, [&](int64_t i) { return terms.element(term, i); });
  Tensors in;
  for (auto [operand, size] :
       llvm::zip_equal(node.operands, layout.operandShapes)) {
    spend(elementCount(size));
    in.push_back(mover.broadcast(tables.at(operand), size));
  }
  spend(elementCount(shape));
  switch (node.kind) {
  case Reshape:
    return in[0].withShape(shape);
  case Strided:
    return mover.strided(in[0], shape, numbers.back(), numbers.drop_back());
  case Gather:
    return mover.gather(in[0], shape, numbers);
  case Concat:
    return mover.concat(in, numbers[0]);
  case Reduce:
    return tabulate(shape, [&, n = in[0].dim(1), inner = shape[1]](int64_t i) {
      llvm::SmallVector<Term> line;
      for (int64_t k = 0; k < n; ++k)
        line.push_back(termsIn(in[0])[(i / inner * n + k) * inner + i % inner]);
      return combine(BinaryFn(numbers[0]), line);
    });
  case MatMul:
    return tabulate(shape, [&, depth = in[0].dim(2), n = shape[2]](int64_t i) {
      int64_t row = i / n, batch = row / shape[1];
      llvm::SmallVector<Term> products;
      for (int64_t k = 0; k < depth; ++k)
        products.push_back(
            terms.binary(BinaryFn::Mul, termsIn(in[0])[row * depth + k],
                         termsIn(in[1])[(batch * depth + k) * n + i % n]));
      return combine(BinaryFn::Add, products);
    });
  default:
    return tabulate(shape, [&](int64_t) {
      llvm::SmallVector<Term> all;
      for (const Tensor &operand : in)
        llvm::append_range(all, termsIn(operand));
      return terms.make({Apply, node.type, ~uint64_t(0), all});
    });
  }
}

Tensor Elements::table(Term root) {
  for (Term term :
       terms.below(root, [&](Term at) { return tables.contains(at); })) {
    TermNode node = terms[term];
    Tensor spelled =
        node.kind <= Element ? spellElementwise(node) : spellLaidOut(term);
    tables[term] = std::move(spelled);
  }
  return tables.at(root);
}

std::vector<Term> Elements::of(Term term, Dims shape) {
  spend(elementCount(shape));
  return termsIn(mover.broadcast(table(term), shape));
}

std::vector<Term> Elements::of(Term term) { return termsIn(table(term)); }

std::vector<Elements::Pair> Elements::zip(Term left, Term right) {
  Shape shape = commonShape(table(left).shape(), table(right).shape());
  std::vector<Pair> pairs;
  for (auto [a, b] : llvm::zip_equal(of(left, shape), of(right, shape)))
    pairs.emplace_back(a, b);
  return pairs;
}
