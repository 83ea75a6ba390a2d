#include "oracles/semantics/OpCall.h"

using namespace assay;
using namespace mlir;

Attribute OpCall::attr(StringRef key) const {
  if (op)
    return op->getAttr(key);
  for (NamedAttribute named : attrs)
    if (named.getName() == key)
      return named.getValue();
  return {};
}

template <typename AttrType>
static AttrType expect(Attribute attr, StringRef key) {
  if (attr && !isa<AttrType>(attr))
    stop(Stop::Unsupported, "attribute '" + key + "' has an unexpected type");
  return cast_if_present<AttrType>(attr);
}

int64_t OpCall::intAttr(StringRef key, int64_t byDefault) const {
  auto value = expect<IntegerAttr>(attr(key), key);
  return value ? value.getValue().getSExtValue() : byDefault;
}

double OpCall::floatAttr(StringRef key, double byDefault) const {
  auto value = expect<FloatAttr>(attr(key), key);
  return value ? value.getValueAsDouble() : byDefault;
}

bool OpCall::boolAttr(StringRef key, bool byDefault) const {
  return intAttr(key, byDefault) != 0;
}

StringRef OpCall::stringAttr(StringRef key, StringRef byDefault) const {
  auto value = expect<StringAttr>(attr(key), key);
  return value ? value.getValue() : byDefault;
}

Shape OpCall::intsAttr(StringRef key, Dims byDefault) const {
  auto list = expect<ArrayAttr>(attr(key), key);
  if (!list)
    return Shape(byDefault);
  Shape values;
  for (Attribute element : list)
    values.push_back(
        expect<IntegerAttr>(element, key).getValue().getSExtValue());
  return values;
}
