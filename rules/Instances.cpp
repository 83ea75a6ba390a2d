#include "rules/Instances.h"

#include "generators/ProgramBuilder.h"
#include "oracles/tensor/TensorIR.h"

#include <map>
#include <set>

using namespace assay;
using namespace assay::rules;
using namespace mlir;

using Role = Sample::Role;

namespace {

constexpr size_t kMinAttempts = 300, kMaxAttempts = 6000, kScalarAttempts = 24;
constexpr size_t kMaxSignatures = 200, kSamplesPerClass = 4,
                 kLayoutsPerShape = 12;
/// How often a signature may fail its guards before it is given up.
constexpr size_t kMaxRejections = 48;

enum class ShapeClass { Scalar, Equal, Mixed, Empty };
using Types = SmallVector<Type, 6>;

/// Sees whether what a sample draws freely ever changes.
struct Variation {
  void note(llvm::hash_code value) {
    varies |= first && first != value;
    first = value;
  }
  std::optional<llvm::hash_code> first;
  bool varies = false;
};

} // namespace

/// The element types and attributes.
static size_t signatureOf(const Sample &sample, MLIRContext &context) {
  llvm::hash_code hash = 0;
  for (const Sample::Item &item : sample.items)
    hash = llvm::hash_combine(hash, item.tensor.dtype(), item.role);
  for (const Sample::Step &step : sample.steps)
    hash = llvm::hash_combine(hash, step.attrs.getDictionary(&context),
                              llvm::hash_combine_range(step.operands));
  return hash;
}

/// All but the values of the arguments.
static size_t identityOf(const Sample &sample, size_t signature) {
  llvm::hash_code hash = signature;
  for (const auto &[tensor, role] : sample.items)
    hash = llvm::hash_combine(
        hash, tensor.shape(),
        role == Role::Constant || role == Role::Layout ? tensor.bytes() : "");
  return hash;
}

static bool isNumeric(Attribute attr) {
  return isa<FloatAttr, IntegerAttr, ArrayAttr>(attr) && !isa<BoolAttr>(attr);
}

/// The numbers that the function spells out, however often.
static llvm::hash_code numbersOf(const Sample &sample) {
  std::set<size_t> numbers;
  for (auto [index, item] : llvm::enumerate(sample.items))
    if (item.role == Role::Constant || item.role == Role::Layout)
      for (int64_t i = 0; i < item.tensor.size(); ++i)
        numbers.insert(llvm::hash_combine(index,
                                          item.role == Role::Layout ? i : 0,
                                          elementToString(item.tensor, i)));
  for (const Sample::Step &step : sample.steps)
    for (NamedAttribute attr : step.attrs)
      if (isNumeric(attr.getValue()))
        numbers.insert(hash_value(attr));
  return llvm::hash_combine_range(numbers);
}

static bool hasLayout(const Sample &sample) {
  return llvm::any_of(sample.items, [](const Sample::Item &item) {
    return item.role == Role::Layout;
  });
}

static ShapeClass classOf(const Sample &sample) {
  SmallVector<Dims> shapes;
  for (const auto &[tensor, role] : sample.items) {
    if (role != Role::Layout && tensor.size() == 0)
      return ShapeClass::Empty;
    if (role != Role::Layout)
      shapes.push_back(tensor.shape());
  }
  return !llvm::all_equal(shapes) ? ShapeClass::Mixed
         : shapes[0].empty()      ? ShapeClass::Scalar
                                  : ShapeClass::Equal;
}

/// The ways to declare the items. Constants keep their static types.
static SmallVector<Types> declarationsOf(const Sample &sample, bool thorough,
                                         Choices &choices,
                                         MLIRContext &context) {
  SmallVector<Types> all;
  auto add = [&](function_ref<bool(size_t, Role)> picks,
                 function_ref<Type(TensorType)> loosen) {
    Types types;
    for (auto [index, item] : llvm::enumerate(sample.items)) {
      TensorType type = staticTypeOf(item.tensor, &context);
      bool isFree = item.role == Role::Argument || item.role == Role::Result;
      types.push_back(isFree && picks(index, item.role) ? loosen(type) : type);
    }
    if (!llvm::is_contained(all, types))
      all.push_back(types);
  };
  auto every = [](size_t, Role) { return true; };
  auto dynamic = [](TensorType type) -> Type {
    return type.clone(Shape(type.getRank(), ShapedType::kDynamic));
  };
  auto unranked = [](TensorType type) -> Type {
    return UnrankedTensorType::get(type.getElementType());
  };
  add(every, [](TensorType type) -> Type { return type; });
  add(every, unranked);
  add(every, dynamic);
  if (!thorough)
    return all;
  for (auto loosen : {+unranked, +dynamic}) {
    add([](size_t, Role role) { return role == Role::Argument; }, loosen);
    for (size_t alone = 0; alone < sample.items.size(); ++alone)
      add([&](size_t index, Role) { return index == alone; }, loosen);
  }
  for (int mixtures = 2; mixtures--;)
    add([&](size_t, Role) { return choices.percent(60); },
        [&](TensorType type) { return drawLooserType(choices, type); });
  return all;
}

static int64_t sizeOf(const Instance &instance) {
  int64_t size = 0;
  for (const Tensor &value : instance.program.trials[0].input)
    size += value.rank() + (value.size() ? value.size() : 8);
  return size;
}

Instances rules::findInstances(const Rule &rule, Sampler &sampler, DType type,
                               MLIRContext &context, uint64_t seed) {
  Instances found;
  auto note = [&](Miss &miss) {
    if (miss.cause > found.miss.cause)
      found.miss = std::move(miss);
  };
  Choices choices(seed, unsigned(type));
  std::set<size_t> seen, covered;
  std::map<size_t, size_t> rejections;
  std::map<ShapeClass, size_t> inClass;
  std::multimap<int64_t, Instance> bySize;
  Variation numbers;
  // The more signatures there are, the longer the wait for the last of them.
  for (size_t attempt = 0, last = 0;
       attempt <
       std::min(kMaxAttempts, last + kMinAttempts + 4 * covered.size());
       ++attempt) {
    Sample sample;
    try {
      sample = sampler.draw(type, choices, attempt < kScalarAttempts);
    } catch (Miss &miss) {
      note(miss);
      continue;
    }
    size_t signature = signatureOf(sample, context);
    ShapeClass shapeClass = classOf(sample);
    bool isNew =
        !covered.contains(signature) && covered.size() < kMaxSignatures;
    size_t quota =
        kSamplesPerClass * (hasLayout(sample) ? kLayoutsPerShape : 1);
    if ((!isNew && inClass[shapeClass] >= quota) ||
        (isNew && rejections[signature] >= kMaxRejections) ||
        !seen.insert(identityOf(sample, signature)).second)
      continue;

    size_t before = bySize.size();
    for (const Types &types :
         declarationsOf(sample, inClass[shapeClass] < 2, choices, context)) {
      try {
        Instance instance = makeInstance(rule, sample, types);
        int64_t size = sizeOf(instance);
        bySize.emplace(size, std::move(instance));
      } catch (Miss &miss) {
        note(miss);
      }
    }
    if (bySize.size() == before) {
      ++rejections[signature];
      continue;
    }
    last = attempt;
    covered.insert(signature);
    ++inClass[shapeClass];
    if (shapeClass != ShapeClass::Empty)
      numbers.note(numbersOf(sample));
  }
  found.drawsNumbers = numbers.varies;
  for (Instance &instance : llvm::make_second_range(bySize))
    found.all.push_back(std::move(instance));
  return found;
}
