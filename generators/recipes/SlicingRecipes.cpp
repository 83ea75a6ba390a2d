// Recipes for ops that take a regular part of a tensor.

#include "generators/Recipes.h"
#include "generators/ShapeArithmetic.h"

using namespace assay;

namespace {

void slice(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types, b.choices.percent(95));
  unsigned wholeChance = b.choices.oneOf({20, 50, 50, 100});
  Lanes<Shape> begins, sizes;
  for (int64_t axis = 0; axis < x->rank(); ++axis) {
    int64_t least = leastSize(*x, axis);
    bool whole = b.choices.percent(wholeChance);
    int64_t skipped =
        whole ? 0 : b.choices.below(least + b.choices.percent(15));
    int64_t taken = b.choices.between(skipped < least && b.choices.percent(90),
                                      least - skipped);
    bool toEnd = whole || b.choices.percent(30), open = b.choices.percent(50);
    bool fromEnd = b.choices.percent(20);
    for (unsigned lane = 0; lane < kLanes; ++lane) {
      int64_t size = x->shape(lane)[axis];
      begins[lane].push_back(fromEnd && !toEnd ? size - skipped - taken
                                               : skipped);
      sizes[lane].push_back(!toEnd ? taken : open ? -1 : size - skipped);
    }
  }
  DType type = drawIndexType(b);
  b.emit(op.name,
         {x, sizesOperand(b, type, begins), sizesOperand(b, type, sizes)});
}

/// The operands and masks of a StridedSlice, drawn entry by entry.
class SliceSpec {
public:
  SliceSpec(ProgramBuilder &b, Node *x)
      : b(b), choices(b.choices), x(x), type(drawIndexType(b)),
        noise(choices.oneOf({0, 0, 25})),
        wholeChance(choices.oneOf({10, 30, 30, 100})) {}

  void addEllipsis() {
    ellipsis |= bit();
    strayBits({&newAxis, &shrink, &openBegin, &openEnd});
    addIgnored();
  }
  void addNewAxis() {
    newAxis |= bit();
    strayBits({&shrink, &openBegin, &openEnd});
    addIgnored();
  }
  void addAxis(int64_t axis) {
    int64_t least = leastSize(*x, axis);
    if (choices.percent(wholeChance))
      addWhole(axis);
    else if (least > 0 && choices.percent(35))
      addIndex(least);
    else
      addRange(axis);
  }
  void emit(llvm::StringRef name) {
    strayBits({&ellipsis, &newAxis, &shrink, &openBegin, &openEnd});
    b.emit(name,
           {x, sizesOperand(b, type, begins), sizesOperand(b, type, ends),
            b.givenInts(type, steps)},
           {intAttr(b, "begin_mask", openBegin),
            intAttr(b, "end_mask", openEnd),
            intAttr(b, "ellipsis_mask", ellipsis),
            intAttr(b, "new_axis_mask", newAxis),
            intAttr(b, "shrink_axis_mask", shrink)});
  }

private:
  int64_t bit() const { return int64_t(1) << steps.size(); }
  /// Sets bits of the next entry that the kernel does not heed.
  void strayBits(std::initializer_list<int64_t *> masks) {
    for (int64_t *mask : masks)
      if (choices.percent(noise) && (mask != &ellipsis || !ellipsis))
        *mask |= bit();
  }
  int64_t junk(int64_t usual) {
    return choices.percent(2 * noise) ? choices.between(-3, 3) : usual;
  }
  void add(const Lanes<int64_t> &begin, const Lanes<int64_t> &end,
           int64_t step) {
    for (unsigned lane = 0; lane < kLanes; ++lane) {
      begins[lane].push_back(begin[lane]);
      ends[lane].push_back(end[lane]);
    }
    steps.push_back(step);
  }
  void add(int64_t begin, int64_t end, int64_t step) {
    add(inAllLanes(begin), inAllLanes(end), step);
  }
  void addIgnored() {
    int64_t begin = junk(0), end = junk(0);
    add(begin, end, choices.percent(noise) ? choices.oneOf({2, -1}) : 1);
  }
  void addWhole(int64_t axis) {
    bool open = choices.percent(70);
    openBegin |= open ? bit() : 0;
    openEnd |= open ? bit() : 0;
    if (open)
      addIgnored();
    else
      add(inAllLanes<int64_t>(0), sizesAlong(*x, axis), 1);
  }
  void addIndex(int64_t size) {
    shrink |= bit();
    strayBits({&openBegin, &openEnd});
    int64_t index = choices.between(-size, size - 1), end = junk(index + 1);
    add(index, end, choices.percent(noise) ? 2 : 1);
  }
  /// A position near `position`, counted from either end or far outside.
  Lanes<int64_t> spell(int64_t position, int64_t axis) {
    int64_t size = x->shape()[axis];
    if (choices.percent(4))
      return inAllLanes(int64_t(choices.percent(50) ? limitsOf(type).highest
                                                    : limitsOf(type).lowest));
    if (choices.percent(20))
      return inAllLanes(choices.between(-size - 2, size + 2));
    if (choices.percent(15))
      return perLane(
          [&](unsigned i) { return x->shape(i)[axis] - size + position; });
    bool fromEnd = position < 0 || (position < size && choices.percent(35));
    return inAllLanes(fromEnd ? position - size : position);
  }
  void addRange(int64_t axis) {
    int64_t size = x->shape()[axis];
    int64_t step = choices.oneOf({1, 1, 1, 1, -1, -1, 2, -2, 3, -3});
    int64_t low = choices.below(size), high = choices.between(low, size - 1);
    openBegin |= choices.percent(30) ? bit() : 0;
    openEnd |= choices.percent(30) ? bit() : 0;
    Lanes<int64_t> begin = spell(step > 0 ? low : high, axis);
    add(begin, spell(step > 0 ? high + 1 : low - 1, axis), step);
  }

  ProgramBuilder &b;
  Choices &choices;
  Node *x;
  DType type;
  unsigned noise, wholeChance;
  Lanes<Shape> begins, ends;
  Shape steps;
  int64_t openBegin = 0, openEnd = 0, ellipsis = 0, newAxis = 0, shrink = 0;
};

/// Any masks and any small numbers, with no thought of what they mean together.
void blindSlice(ProgramBuilder &b, const OpInfo &op, Node *x) {
  int64_t entries = b.choices.percent(15) ? x->rank() + 1 : x->rank();
  int64_t reach = x->shape()[0] + b.choices.oneOf({0, 0, 2});
  Shape begin, end, steps;
  for (int64_t entry = 0; entry < entries; ++entry) {
    begin.push_back(b.choices.between(-reach, reach));
    end.push_back(b.choices.between(-reach, reach));
    steps.push_back(b.choices.oneOf({1, 1, 1, -1, 2, -2}));
  }
  auto mask = [&](llvm::StringRef name, unsigned chance) {
    int64_t bits = 0;
    for (int64_t entry = 0; entry <= entries; ++entry)
      bits |= int64_t(b.choices.percent(entry < entries ? chance : 5)) << entry;
    return intAttr(b, name, bits);
  };
  DType type = drawIndexType(b);
  b.emit(op.name,
         {x, b.givenInts(type, begin), b.givenInts(type, end),
          b.givenInts(type, steps)},
         {mask("begin_mask", 35), mask("end_mask", 35),
          mask("ellipsis_mask", 15), mask("new_axis_mask", 10),
          mask("shrink_axis_mask", 40)});
}

void stridedSlice(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types, b.choices.percent(95));
  int64_t rank = x->rank();
  if (rank > 0 && b.choices.percent(rank == 1 ? 40 : 15))
    return blindSlice(b, op, x);
  int64_t indexed = b.choices.percent(35) ? b.choices.between(0, rank) : rank;
  int64_t ellipsisAt = b.choices.percent(indexed < rank ? 50 : 10)
                           ? b.choices.between(0, indexed)
                           : -1;
  unsigned newAxisChance = b.choices.oneOf({0, 0, 25});
  SliceSpec spec(b, x);
  for (int64_t entry = 0, axis = 0; entry <= indexed; ++entry) {
    if (b.choices.percent(newAxisChance))
      spec.addNewAxis();
    if (entry == ellipsisAt) {
      spec.addEllipsis();
      axis += rank - indexed;
      if (b.choices.percent(newAxisChance))
        spec.addNewAxis();
    }
    if (entry < indexed)
      spec.addAxis(axis++);
  }
  spec.emit(op.name);
}

void reverse(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types);
  Shape axes;
  for (int64_t axis = 0; axis < x->rank(); ++axis)
    if (b.choices.percent(60))
      axes.push_back(spellAxis(b, axis, x->rank()));
  b.choices.shuffle(axes);
  b.emit(op.name, {x, b.givenInts(drawIndexType(b), axes)});
}

} // namespace

void assay::addSlicingRecipes(Recipes &recipes) {
  recipes.add({"ReverseV2"}, reverse);
  recipes.add({"Slice"}, slice, 2);
  recipes.add({"StridedSlice"}, stridedSlice, 3);
}
