#include "fuzzers/CorpusFile.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

static constexpr StringLiteral kLead = "// features:";

std::string assay::withFeatures(StringRef text, ArrayRef<uint64_t> features) {
  std::string line = kLead.str();
  for (uint64_t feature : features)
    line += " " + utohexstr(feature, /*LowerCase=*/true);
  return line + "\n" + text.str();
}

std::optional<std::vector<uint64_t>> assay::featuresOf(StringRef text) {
  StringRef line = text.split('\n').first;
  if (!line.consume_front(kLead))
    return std::nullopt;
  SmallVector<StringRef> words;
  SplitString(line, words);
  std::vector<uint64_t> features;
  for (StringRef word : words)
    if (!to_integer(word, features.emplace_back(), 16))
      return std::nullopt;
  return features;
}
