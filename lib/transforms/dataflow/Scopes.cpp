#include "lib/transforms/dataflow/Scopes.h"

using namespace assay::dataflow;

Scope *ScopeTree::addSide(Construct &construct, Scope *above,
                          unsigned condition) {
  Scope &scope = scopes.emplace_back();
  scope.construct = &construct;
  scope.side = construct.sides.size();
  scope.condition = condition;
  construct.sides.push_back(&scope);
  if (!above)
    return &scope;
  scope.frame = above->frame;
  scope.part = above->part;
  scope.depth = above->depth + 1;
  scope.above = above;
  // Two skips of equal length make one, as in a skew-binary number.
  Scope *far = above->skip;
  bool equalSkips = above->depth - far->depth == far->depth - far->skip->depth;
  scope.skip = equalSkips ? far->skip : above;
  return &scope;
}

Construct *ScopeTree::addBranch(Scope *parent, mlir::Value selector,
                                unsigned sides) {
  auto [first, isNew] = firstConditions.try_emplace(
      {parent->condition, selector, sides}, conditionCount);
  if (isNew)
    conditionCount += sides;
  Construct &branch = constructs.emplace_back();
  branch.parent = parent;
  branch.selector = selector;
  for (unsigned side = 0; side < sides; ++side)
    addSide(branch, parent, first->second + side);
  return &branch;
}

Construct *ScopeTree::addLoop() {
  Construct &loop = constructs.emplace_back();
  Scope *header = addSide(loop, nullptr, conditionCount++);
  header->frame = &loop;
  for (LoopPart part : {Body, Tail})
    addSide(loop, header, conditionCount++)->part = part;
  return &loop;
}

Scope *ScopeTree::intersect(Scope *a, Scope *b) {
  if (a->depth < b->depth)
    std::swap(a, b);
  Scope *ancestor = a;
  while (ancestor->depth > b->depth)
    ancestor =
        ancestor->skip->depth >= b->depth ? ancestor->skip : ancestor->above;
  if (ancestor->condition != b->condition)
    return nullptr;
  if (ancestor != b)
    unite(ancestor->construct, b->construct);
  return a;
}

bool ScopeTree::unite(Construct *a, Construct *b) {
  if (a->sides.front()->condition != b->sides.front()->condition)
    return false;
  // The branches around them become one as well.
  while (a && leader(a) != leader(b)) {
    leader(a)->unitedWith = leader(b);
    a = a->parent->construct;
    b = b->parent->construct;
  }
  return true;
}

Construct *ScopeTree::leader(Construct *construct) {
  while (construct->unitedWith != construct) {
    construct->unitedWith = construct->unitedWith->unitedWith;
    construct = construct->unitedWith;
  }
  return construct;
}

Scope *ScopeTree::leader(Scope *scope) {
  return scope->construct ? leader(scope->construct)->sides[scope->side]
                          : scope;
}
