// The signatures of TensorFlow's ops, as the library itself lists them.

#ifndef ASSAY_TARGETS_TENSORFLOW_OPDEFS_H
#define ASSAY_TARGETS_TENSORFLOW_OPDEFS_H

#include "oracles/semantics/OpCall.h"
#include "llvm/ADT/StringMap.h"

#include <vector>

namespace assay {

struct OpDef {
  struct Argument {
    std::string typeAttr, numberAttr, typeListAttr;

    bool isList() const { return !numberAttr.empty() || !typeListAttr.empty(); }
  };
  struct Attr {
    std::string name, type;
  };

  std::vector<Argument> inputs, outputs;
  std::vector<Attr> attrs;
  bool stateful = false;
};

/// Reads a serialized `OpList`.
llvm::StringMap<OpDef> parseOpDefs(const std::string &opList);

/// How many of `total` values belong to each of `arguments`.
llvm::SmallVector<size_t>
argumentSizes(llvm::ArrayRef<OpDef::Argument> arguments, size_t total);

/// The attributes of a call as serialized `AttrValue`s, by name. Those that
/// follow from the operand and result types come from there.
llvm::StringMap<std::string> encodeAttrs(const OpDef &def, const OpCall &call,
                                         llvm::ArrayRef<DType> operandTypes);

} // namespace assay

#endif // ASSAY_TARGETS_TENSORFLOW_OPDEFS_H
