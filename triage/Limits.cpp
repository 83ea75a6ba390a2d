#include "triage/Limits.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/IntegerSet.h"
#include "mlir/IR/Operation.h"
#include "llvm/ADT/StringExtras.h"

#include <variant>

using namespace assay;
using namespace mlir;

namespace {

constexpr size_t kMaxNesting = 500, kMaxRank = 500;
/// With aliases spelled out. Locations of real models hold whole call stacks.
constexpr uint64_t kMaxDepth = 2000, kMaxParts = uint64_t(1) << 24;

llvm::Error refuse(StringRef path, StringRef before, const Twine &problem) {
  return llvm::createStringError(path + ":" + Twine(before.count('\n') + 1) +
                                 ": " + problem);
}

/// Measures types and attributes as trees, visiting each only once.
class Measurer {
public:
  using Node = std::variant<Attribute, Type, AffineExpr>;
  struct Size {
    uint64_t depth = 1, parts = 1;
  };

  /// Stops at the first limit, which also bounds its own recursion.
  Size measure(Node node, uint64_t depth = 1);

private:
  llvm::DenseMap<const void *, Size> sizes;
};

Measurer::Size Measurer::measure(Node node, uint64_t depth) {
  const void *key =
      std::visit([](auto value) { return value.getAsOpaquePointer(); }, node);
  if (auto found = sizes.find(key); found != sizes.end())
    return found->second;
  Size size;
  if (depth > kMaxDepth)
    return {kMaxDepth + 1};
  auto add = [&](auto child) {
    if (!child || size.depth > kMaxDepth || size.parts > kMaxParts)
      return;
    Size below = measure(child, depth + 1);
    size = {std::max(size.depth, below.depth + 1), size.parts + below.parts};
  };
  if (Type *type = std::get_if<Type>(&node)) {
    type->walkImmediateSubElements(add, add);
  } else if (Attribute *attribute = std::get_if<Attribute>(&node)) {
    attribute->walkImmediateSubElements(add, add);
    if (auto map = dyn_cast<AffineMapAttr>(*attribute))
      llvm::for_each(map.getValue().getResults(), add);
    if (auto set = dyn_cast<IntegerSetAttr>(*attribute))
      llvm::for_each(set.getValue().getConstraints(), add);
  } else if (auto binary =
                 dyn_cast<AffineBinaryOpExpr>(std::get<AffineExpr>(node))) {
    add(binary.getLHS());
    add(binary.getRHS());
  }
  return sizes[key] = size;
}

SmallVector<Measurer::Node> nodesOf(Operation *op) {
  SmallVector<Measurer::Node> nodes = {Attribute(op->getLoc()),
                                       op->getAttrDictionary()};
  llvm::append_range(nodes, op->getResultTypes());
  for (Region &region : op->getRegions())
    for (Block &block : region)
      for (BlockArgument argument : block.getArguments())
        llvm::append_values(nodes, argument.getType(),
                            Attribute(argument.getLoc()));
  return nodes;
}

} // namespace

llvm::Error assay::checkIsText(StringRef path, StringRef text) {
  size_t zero = text.find('\0');
  if (zero == StringRef::npos)
    return llvm::Error::success();
  return refuse(path, text.take_front(zero),
                "this is binary data or UTF-16; give text in UTF-8");
}

llvm::Error assay::checkBrackets(StringRef path, StringRef text) {
  // '<' and '>' may also compare, so they only ever close each other.
  SmallVector<char, 64> open;
  size_t rank = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    char c = text[i];
    rank = c == 'x' ? rank + 1 : llvm::isDigit(c) || c == '?' ? rank : 0;
    if (c == '"') {
      for (++i; i < text.size() && text[i] != '"' && text[i] != '\n'; ++i)
        i += text[i] == '\\';
    } else if (c == '/' && text.substr(i).starts_with("//")) {
      i = std::min(text.find('\n', i), text.size());
    } else if (c == '-' && text.substr(i).starts_with("->")) {
      ++i;
    } else if (c == '>' && !open.empty() && open.back() == '<') {
      open.pop_back();
    } else if (c == ')' || c == ']' || c == '}') {
      while (!open.empty() && open.pop_back_val() == '<')
        continue;
    } else if (c == '(' || c == '[' || c == '{' || c == '<') {
      open.push_back(c);
    }
    if (open.size() > kMaxNesting)
      return refuse(path, text.take_front(i),
                    "brackets nest deeper than the limit of " +
                        Twine(kMaxNesting));
    if (rank > kMaxRank)
      return refuse(path, text.take_front(i),
                    "a shape is over the limit of " + Twine(kMaxRank) +
                        " dimensions");
  }
  return llvm::Error::success();
}

llvm::Error assay::checkNesting(StringRef path, Operation *root) {
  Measurer measurer;
  SmallVector<std::pair<Operation *, size_t>> pending = {{root, 0}};
  while (!pending.empty()) {
    auto [op, nesting] = pending.pop_back_val();
    auto over = [&](StringRef what, uint64_t limit) {
      return llvm::createStringError(path + ": in a '" +
                                     op->getName().getStringRef() + "', " +
                                     what + " the limit of " + Twine(limit));
    };
    if (nesting > kMaxNesting)
      return over("regions nest deeper than", kMaxNesting);
    for (Measurer::Node node : nodesOf(op)) {
      Measurer::Size size = measurer.measure(node);
      if (size.depth > kMaxDepth)
        return over("types, attributes or locations nest deeper than",
                    kMaxDepth);
      if (size.parts > kMaxParts)
        return over("aliases expand to more parts than", kMaxParts);
    }
    for (Region &region : op->getRegions())
      for (Operation &inner : region.getOps())
        pending.emplace_back(&inner, nesting + 1);
  }
  return llvm::Error::success();
}
