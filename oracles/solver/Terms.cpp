#include "oracles/solver/Terms.h"

#include "llvm/ADT/DenseSet.h"

#include <cmath>
#include <cstring>

using namespace assay;
using namespace assay::proof;
using enum TermNode::Kind;

bool TermNode::commutes() const {
  using enum BinaryFn;
  return operands.size() == 2 &&
         llvm::any_of(std::array{Add, Mul, Min, Max, And, Or, Xor, Eq},
                      [&](BinaryFn fn) { return is(fn); });
}

unsigned Terms::NodeInfo::getHashValue(const TermNode &node) {
  using llvm::densemap::detail::mix;
  uint64_t hash =
      mix(mix(node.payload) + unsigned(node.kind) * 32 + unsigned(node.type));
  for (Term operand : node.operands)
    hash = mix(hash + uint64_t(operand));
  return hash ^ hash >> 32;
}

Term Terms::make(const TermNode &node) {
  if (normalize && !node.operands.empty())
    if (std::optional<Term> simpler = simplify(*this, node))
      return *simpler;
  if (auto found = known.find(node); found != known.end())
    return found->second;
  if (size() >= kMaxTerms)
    stop(Stop::Limit, "it takes over " + llvm::Twine(kMaxTerms) + " terms");
  Term term = Term(size());
  nodes.push_back({node.kind, node.type, node.payload,
                   llvm::ArrayRef(node.operands).copy(operandLists)});
  known[nodes.back()] = term;
  return term;
}

Term Terms::make(TermNode::Kind kind, DType type, Layout layout,
                 llvm::ArrayRef<Term> operands) {
  llvm::SmallVector<int64_t, 32> key;
  auto append = [&](Dims numbers) {
    key.push_back(numbers.size());
    llvm::append_range(key, numbers);
  };
  append(layout.shape);
  append(layout.numbers);
  llvm::for_each(layout.operandShapes, append);
  auto [entry, isNew] = layoutsByName.try_emplace(nameFor(key), layouts.size());
  if (isNew)
    layouts.push_back(std::move(layout));
  return make({kind, type, entry->second, operands});
}

Term Terms::unknown(DType type, Dims shape) {
  layouts.push_back({Shape(shape)});
  return make({Unknown, type, layouts.size() - 1});
}

Tensor proof::tensorOfBits(DType type, uint64_t bits) {
  Tensor scalar = Tensor::allocate(type, {});
  std::memcpy(scalar.data<char>(), &bits, byteSize(type));
  return scalar;
}

Term Terms::constant(DType type, uint64_t bits) {
  return make(
      {Constant, type, bits & llvm::maskTrailingOnes<uint64_t>(widthOf(type))});
}

Term Terms::number(DType type, long double value) {
  return elementOf(Tensor::scalar(type, value), 0);
}

static uint64_t bitsOf(const Tensor &tensor, int64_t index, int part) {
  size_t size = byteSize(partType(tensor.dtype()));
  uint64_t bits = 0;
  std::memcpy(&bits,
              tensor.data<char>() +
                  (index * partCount(tensor.dtype()) + part) * size,
              size);
  return bits;
}

Term Terms::elementOf(const Tensor &tensor, int64_t index, int part) {
  DType type = partType(tensor.dtype());
  if (isFloat(type) && std::isnan(tensor.number(index, part)))
    return constant(type, bitsOf(Tensor::scalar(type, NAN), 0, 0));
  return constant(type, bitsOf(tensor, index, part));
}

Term Terms::valuesOf(const Tensor &tensor, int part) {
  DType type = partType(tensor.dtype());
  if (tensor.size() == 0)
    return constant(type, 0);
  uint64_t first = bitsOf(tensor, 0, part);
  if (llvm::all_of(llvm::seq(tensor.size()), [&](int64_t index) {
        return bitsOf(tensor, index, part) == first;
      }))
    return elementOf(tensor, 0, part);
  return make(Dense, type,
              {.shape = Shape(tensor.shape()),
               .numbers = {part, int(tensor.dtype()), nameFor(tensor.bytes())},
               .values = tensor});
}

Term Terms::element(Term whole, int64_t index) {
  return make({Element, (*this)[whole].type, uint64_t(whole) << 32 | index});
}

Term Terms::unary(UnaryFn fn, Term x) {
  return make({Unary, resultType(fn, (*this)[x].type), uint64_t(fn), x});
}

Term Terms::binary(BinaryFn fn, Term x, Term y) {
  return make({Binary, resultType(fn, (*this)[x].type), uint64_t(fn), {x, y}});
}

Term Terms::select(Term condition, Term x, Term y) {
  return make({Select, (*this)[x].type, 0, {condition, x, y}});
}

Term Terms::convert(Term x, DType to) {
  DType from = (*this)[x].type;
  if (from == to)
    return x;
  if (to == DType::Bool)
    return unary(UnaryFn::Not, binary(BinaryFn::Eq, x, constant(from, 0)));
  if (from == DType::Bool)
    return select(x, number(to, 1), constant(to, 0));
  return make({Convert, to, 0, x});
}

int64_t Terms::nameFor(llvm::StringRef text) {
  return names.try_emplace(text, names.size()).first->second;
}

int64_t Terms::nameFor(llvm::ArrayRef<int64_t> numbers) {
  return nameFor(llvm::StringRef(reinterpret_cast<const char *>(numbers.data()),
                                 numbers.size() * sizeof(int64_t)));
}

std::vector<Term> Terms::below(llvm::ArrayRef<Term> roots,
                               llvm::function_ref<bool(Term)> isDone) const {
  std::vector<Term> found;
  llvm::SmallDenseSet<Term, 64> seen;
  auto visit = [&](Term term) {
    if (!isDone(term) && seen.insert(term).second)
      found.push_back(term);
  };
  llvm::for_each(roots, visit);
  for (size_t next = 0; next < found.size();)
    llvm::for_each((*this)[found[next++]].operands, visit);
  llvm::sort(found);
  return found;
}

Term Terms::idealized(Term root) {
  for (Term term : below(root, [&](Term at) { return ideals.contains(at); })) {
    TermNode node = (*this)[term];
    auto operands = llvm::map_to_vector<4>(
        node.operands, [&](Term operand) { return ideals.at(operand); });
    node.operands = operands;
    Term ideal = node.kind == Site            ? constant(node.type, 0)
                 : node.kind == Approximation ? operands[0]
                                              : make(node);
    ideals[term] = ideal;
  }
  return ideals.at(root);
}
