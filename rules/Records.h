// Turns TableGen's raw records into rules. MLIR's own readers end the process
// on anything that today's DRR would refuse, such as an omitted attribute.

#ifndef ASSAY_RULES_RECORDS_H
#define ASSAY_RULES_RECORDS_H

#include "rules/Rule.h"
#include "llvm/ADT/StringSet.h"

namespace llvm {
class DagInit;
class Init;
class Record;
} // namespace llvm

namespace assay::rules {

struct MalformedRule {
  std::string message;
};

class RecordReader {
public:
  /// Throws a `MalformedRule`.
  Rule readRule(const llvm::Record &pattern);

private:
  std::shared_ptr<const OpDeclaration> declarationOf(const llvm::Record &op);
  Term readSource(const llvm::Init *init, llvm::StringRef name);
  void readSourceChildren(const llvm::DagInit &dag, Term &parent);
  Term readResult(const llvm::Init *init, llvm::StringRef name);
  Guard readGuard(const llvm::DagInit &dag);
  std::string boundName(llvm::StringRef name) const;

  llvm::DenseMap<const llvm::Record *, std::shared_ptr<const OpDeclaration>>
      declarations;
  Rule rule;
  llvm::StringSet<> bound;
};

} // namespace assay::rules

#endif // ASSAY_RULES_RECORDS_H
