// Terms for the elements of tensors. Equal terms are one term, and each is
// brought into a normal form as it is built.

#ifndef ASSAY_ORACLES_SOLVER_TERMS_H
#define ASSAY_ORACLES_SOLVER_TERMS_H

#include "oracles/domain/Domain.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"

#include <deque>

namespace assay::proof {

/// Stands for all elements of a real, integer or boolean tensor at once. Its
/// operands broadcast, so an elementwise term has no size of its own. A term is
/// greater than its operands.
enum class Term : uint32_t {};

/// The real and the imaginary part. Other types have only the first.
using Parts = llvm::SmallVector<Term, 2>;

struct TermNode {
  enum class Kind : uint8_t {
    /// The payload is its bits.
    Constant,
    /// The payload is the function. One that the kernels only approximate, and
    /// Min and Max of floats, have a `Site` as one more operand.
    Unary,
    Binary,
    Select,
    Convert,
    /// The same bits, between a float and the unsigned integer of its width.
    Bits,
    /// The function that the payload names, of which nothing is known.
    Apply,
    /// What a kernel gives for the first operand's value. Over the reals it is
    /// that value; in floats, an unknown function of all operands.
    Approximation,

    // The rest are not elementwise: to Z3 each is a variable.
    /// One element of an `Unknown` or a `Site`.
    Element,
    // From here on the payload names a `Layout`.
    Unknown,
    /// How one kernel, on operands of given shapes, treats each position.
    Site,
    Dense,
    Reshape,
    Strided,
    Gather,
    Concat,
    /// Combines first to last.
    Reduce,
    MatMul,
    /// A scalar that depends on every element of its operands.
    Digest,
  };

  Kind kind;
  DType type;
  uint64_t payload = 0;
  llvm::ArrayRef<Term> operands;

  bool isElementwise() const { return kind < Kind::Element; }
  bool is(UnaryFn fn) const {
    return kind == Kind::Unary && payload == uint64_t(fn);
  }
  bool is(BinaryFn fn) const {
    return kind == Kind::Binary && payload == uint64_t(fn);
  }
  /// Whether it has two operands whose order does not matter.
  bool commutes() const;
  bool operator==(const TermNode &) const = default;
};

/// Where the elements of a term that is not elementwise lie.
struct Layout {
  Shape shape;
  /// The shape to which each operand broadcasts.
  llvm::SmallVector<Shape, 1> operandShapes;
  /// The primitive's other arguments, or what tells two unknowns apart.
  llvm::SmallVector<int64_t> numbers;
  /// The elements of a `Dense` term.
  Tensor values;
};

class Terms {
public:
  TermNode operator[](Term term) const { return nodes[size_t(term)]; }
  const Layout &layoutOf(Term term) const {
    return layouts[(*this)[term].payload];
  }
  size_t size() const { return nodes.size(); }
  /// `make` stops as `Limit` once there are this many terms.
  static constexpr size_t kMaxTerms = size_t(1) << 21;

  Term make(const TermNode &node);
  Term make(TermNode::Kind kind, DType type, Layout layout,
            llvm::ArrayRef<Term> operands = {});
  /// A term that is unlike any other.
  Term unknown(DType type, Dims shape = {});
  Term constant(DType type, uint64_t bits);
  Term number(DType type, long double value);
  /// One element of a concrete tensor.
  Term elementOf(const Tensor &tensor, int64_t index, int part = 0);
  /// All elements of a concrete tensor.
  Term valuesOf(const Tensor &tensor, int part = 0);
  Term element(Term whole, int64_t index);
  Term unary(UnaryFn fn, Term x);
  Term binary(BinaryFn fn, Term x, Term y);
  Term select(Term condition, Term x, Term y);
  Term convert(Term x, DType to);

  /// The same number for the same contents, and another for any other.
  int64_t nameFor(llvm::StringRef text);
  int64_t nameFor(llvm::ArrayRef<int64_t> numbers);

  /// `roots` and all below them that `isDone` does not know, operands first.
  std::vector<Term> below(llvm::ArrayRef<Term> roots,
                          llvm::function_ref<bool(Term)> isDone) const;
  /// `term` with no kernel's inaccuracy in it.
  Term idealized(Term term);

  /// Only a test of the normal form has reason to clear this.
  bool normalize = true;

private:
  struct NodeInfo {
    static TermNode getEmptyKey() {
      return {TermNode::Kind::Constant, DType::String};
    }
    static TermNode getTombstoneKey() {
      return {TermNode::Kind::Site, DType::String};
    }
    static unsigned getHashValue(const TermNode &node);
    static bool isEqual(const TermNode &a, const TermNode &b) { return a == b; }
  };

  std::vector<TermNode> nodes;
  llvm::DenseMap<TermNode, Term, NodeInfo> known{256};
  llvm::BumpPtrAllocator operandLists;
  std::deque<Layout> layouts;
  llvm::StringMap<int64_t, llvm::BumpPtrAllocator> names;
  llvm::DenseMap<int64_t, size_t> layoutsByName;
  llvm::DenseMap<Term, Term> ideals;
};

/// A simpler term that equals `node` for all values, if a rule gives one.
std::optional<Term> simplify(Terms &terms, const TermNode &node);

/// The scalar tensor with the low bytes of `bits`.
Tensor tensorOfBits(DType type, uint64_t bits);
inline unsigned widthOf(DType type) { return byteSize(type) * 8; }

} // namespace assay::proof

#endif // ASSAY_ORACLES_SOLVER_TERMS_H
