#include "fuzzers/Corpus.h"

#include "fuzzers/CorpusFile.h"
#include "fuzzers/CoverageTable.h"
#include "lib/dialect/Dialects.h"
#include "triage/Files.h"
#include "triage/Limits.h"
#include "triage/ProgramFile.h"

using namespace assay;
using namespace llvm;

void Corpus::add(std::string text, StringRef pipeline,
                 ArrayRef<uint64_t> newFeatures) {
  Pool &pool = byPipeline[pipeline];
  bool hasCode = any_of(newFeatures, [](uint64_t feature) {
    return sortOf(feature) != FeatureSort::Rewrite;
  });
  (hasCode ? pool.reachedCode : pool.reachedRewrites)
      .push_back(std::make_shared<const std::string>(std::move(text)));
}

Error Corpus::addSaved(StringRef folder) {
  Expected<std::vector<std::string>> paths = listProgramFiles(folder);
  if (!paths)
    return paths.takeError();
  for (const std::string &path : *paths) {
    Expected<std::string> file = readTextFile(path);
    if (Error error = file ? checkBrackets(path, *file) : file.takeError())
      return error;
    StringRef text = *file;
    add(text.str(), pipelineCommentOf(text),
        featuresOf(text).value_or(std::vector<uint64_t>()));
  }
  return Error::success();
}

Error Corpus::addSeeds(StringRef path) {
  Expected<std::vector<std::string>> files = listProgramFiles(path);
  if (!files)
    return files.takeError();
  for (const std::string &file : *files) {
    std::unique_ptr<mlir::MLIRContext> context = makeContext();
    auto sources = readProgramFile(file, *context);
    if (!sources)
      return sources.takeError();
    for (SourceModule &source : *sources) {
      unread += !source.module;
      if (!source.module)
        continue;
      for (mlir::func::FuncOp entry : entryFunctions(*source.module)) {
        Program program = extractProgram(entry);
        // The entry of a stored program is its one public function.
        for (auto callee : program.module->getOps<mlir::func::FuncOp>())
          if (callee != program.entry)
            callee.setPrivate();
        userSeeds.push_back(std::make_shared<const std::string>(
            printProgram(*program.module, "", source.input)));
      }
    }
  }
  if (userSeeds.empty())
    return createStringError(
        "there is no public function that verifies in the .mlir files at '" +
        path + "'; `assay check` says what is wrong with a file");
  return Error::success();
}

SharedProgram Corpus::choose(StringRef pipeline, Choices &choices) const {
  auto found = byPipeline.find(pipeline);
  if (!userSeeds.empty() && (found == byPipeline.end() || choices.percent(50)))
    return choices.from(userSeeds);
  if (found == byPipeline.end())
    return nullptr;
  const auto &[code, rewrites] = found->second;
  const auto &pool = rewrites.empty() || (!code.empty() && choices.percent(60))
                         ? code
                         : rewrites;
  // What was found late is rare, so the later of two draws wins.
  uint64_t one = choices.below(pool.size());
  return pool[std::max(one, choices.below(pool.size()))];
}
