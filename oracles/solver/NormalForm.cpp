// The identities by which terms are simplified. Each holds bit for bit, and the
// tests have Z3 prove it so.

#include "oracles/domain/ConcreteDomain.h"
#include "oracles/solver/Terms.h"

using namespace assay;
using namespace assay::proof;
using enum TermNode::Kind;

namespace {

using Rewrite = std::optional<Term>;

Term fold(Terms &terms, const TermNode &node) {
  auto operand = [&](size_t index) {
    TermNode constant = terms[node.operands[index]];
    return tensorOfBits(constant.type, constant.payload);
  };
  ConcreteDomain numbers;
  FlushDenormals flush;
  Tensor result =
      node.kind == Unary ? numbers.unary(UnaryFn(node.payload), operand(0))
      : node.kind == Binary
          ? numbers.binary(BinaryFn(node.payload), operand(0), operand(1))
      : node.kind == Convert ? numbers.convert(operand(0), node.type)
                             : numbers.bitcast(operand(0), node.type, {});
  return terms.elementOf(result, 0);
}

bool roundsToWhole(const TermNode &node) {
  using enum UnaryFn;
  return node.is(Floor) || node.is(Ceil) || node.is(Rint) || node.is(Trunc);
}

Rewrite simplifyUnary(Terms &terms, const TermNode &node) {
  using enum UnaryFn;
  TermNode inner = terms[node.operands[0]];
  if ((node.is(Neg) && inner.is(Neg)) || (node.is(Not) && inner.is(Not)))
    return inner.operands[0];
  if ((node.is(Abs) || node.is(IsNan)) && (inner.is(Abs) || inner.is(Neg)) &&
      !kUnsigned.contains(node.type))
    return terms.unary(UnaryFn(node.payload), inner.operands[0]);
  if (roundsToWhole(node) && roundsToWhole(inner))
    return node.operands[0];
  return std::nullopt;
}

/// `x` combined with the integer or boolean constant `known`.
Rewrite absorbConstant(Terms &terms, BinaryFn fn, Term x, Term known) {
  using enum BinaryFn;
  TermNode constant = terms[known];
  if (constant.kind != Constant)
    return std::nullopt;
  uint64_t allOnes =
      constant.type == DType::Bool
          ? 1
          : llvm::maskTrailingOnes<uint64_t>(widthOf(constant.type));
  bool zero = constant.payload == 0, full = constant.payload == allOnes;
  if ((zero && llvm::is_contained({Add, Or, Xor, Shl, Shr}, fn)) ||
      (constant.payload == 1 && (fn == Mul || fn == Div)) ||
      (full && fn == And))
    return x;
  if ((zero && (fn == Mul || fn == And)) || (full && fn == Or))
    return known;
  return std::nullopt;
}

Rewrite simplifyInteger(Terms &terms, const TermNode &node) {
  using enum BinaryFn;
  auto fn = BinaryFn(node.payload);
  Term x = node.operands[0], y = node.operands[1];
  if (fn == Le)
    return terms.unary(UnaryFn::Not, terms.binary(Lt, y, x));
  if (x == y && llvm::is_contained({And, Or, Min, Max}, fn))
    return x;
  if (x == y && llvm::is_contained({Xor, Eq, Lt}, fn))
    return terms.constant(node.type, fn == Eq);
  if (Rewrite absorbed = absorbConstant(terms, fn, x, y))
    return absorbed;
  return node.commutes() ? absorbConstant(terms, fn, y, x) : std::nullopt;
}

/// Gives (a - b)^2 and (b - a)^2 one form: that which adds the lower term.
Rewrite orientSquare(Terms &terms, Term base) {
  TermNode sum = terms[base];
  if (!sum.is(BinaryFn::Add))
    return std::nullopt;
  auto order = [&](Term term) {
    TermNode node = terms[term];
    return std::tuple(node.kind == Constant,
                      node.is(UnaryFn::Neg) ? node.operands[0] : term, term);
  };
  Term p = sum.operands[0], q = sum.operands[1];
  if (!terms[order(p) < order(q) ? p : q].is(UnaryFn::Neg))
    return std::nullopt;
  Term opposite = terms.binary(BinaryFn::Add, terms.unary(UnaryFn::Neg, p),
                               terms.unary(UnaryFn::Neg, q));
  return terms.binary(BinaryFn::Mul, opposite, opposite);
}

Rewrite simplifyBinary(Terms &terms, const TermNode &node) {
  Term x = node.operands[0], y = node.operands[1];
  if (node.is(BinaryFn::Sub))
    return terms.binary(BinaryFn::Add, x, terms.unary(UnaryFn::Neg, y));
  if (node.is(BinaryFn::Mul) && x == y)
    return orientSquare(terms, x);
  if (node.commutes() && y < x)
    return terms.binary(BinaryFn(node.payload), y, x);
  return isFloat(terms[x].type) ? std::nullopt : simplifyInteger(terms, node);
}

Rewrite simplifySelect(Terms &terms, const TermNode &node) {
  TermNode condition = terms[node.operands[0]];
  Term x = node.operands[1], y = node.operands[2];
  if (condition.kind == Constant)
    return condition.payload ? x : y;
  if (x == y)
    return x;
  if (condition.is(UnaryFn::Not))
    return terms.select(condition.operands[0], y, x);
  return std::nullopt;
}

/// Undoes a change of type that loses nothing.
Rewrite simplifyRetyping(Terms &terms, const TermNode &node) {
  TermNode inner = terms[node.operands[0]];
  if (inner.kind != node.kind)
    return std::nullopt;
  Term x = inner.operands[0];
  if (node.kind == Bits)
    return terms[x].type == node.type ? Rewrite(x) : std::nullopt;
  if (isInteger(node.type) && isInteger(inner.type) &&
      isInteger(terms[x].type) && widthOf(node.type) <= widthOf(inner.type))
    return terms.convert(x, node.type);
  return std::nullopt;
}

} // namespace

std::optional<Term> proof::simplify(Terms &terms, const TermNode &node) {
  bool allConstant = llvm::all_of(node.operands, [&](Term operand) {
    return terms[operand].kind == Constant;
  });
  switch (node.kind) {
  case Unary:
    return allConstant ? fold(terms, node) : simplifyUnary(terms, node);
  case Binary:
    return allConstant ? fold(terms, node) : simplifyBinary(terms, node);
  case Convert:
  case Bits:
    return allConstant ? fold(terms, node) : simplifyRetyping(terms, node);
  case Select:
    return simplifySelect(terms, node);
  case Reshape:
  case Strided:
  case Gather:
  case Concat:
    return allConstant && llvm::all_equal(node.operands)
               ? Rewrite(node.operands[0])
               : std::nullopt;
  default:
    return std::nullopt;
  }
}
