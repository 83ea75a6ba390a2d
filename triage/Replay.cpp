#include "triage/Replay.h"

#include "targets/Pipeline.h"
#include "triage/ModuleCheck.h"

using namespace assay;

Replay assay::replay(Examiner &examiner, Finding &finding) {
  llvm::Expected<std::string> pipeline =
      examiner.target.prepare(finding.pipeline);
  if (!pipeline)
    return {Replay::Status::Inconclusive,
            Verdict::inconclusive(llvm::toString(pipeline.takeError()))};
  std::vector<std::string> ids;
  auto judge = [&](Program &program) {
    return checkModule(examiner, *program.module, program, *pipeline, nullptr,
                       &ids)
        .front();
  };
  Verdict now = judge(finding.program);
  if (!now.isFault() && now.status != Verdict::Status::Inconclusive) {
    Program again =
        prepareProgram(finding.program.entry, {}, examiner.target.kernels());
    if (Verdict other = judge(again); other.isFault())
      now = std::move(other);
  }
  if (!now.isFault())
    return {now.status == Verdict::Status::Inconclusive
                ? Replay::Status::Inconclusive
                : Replay::Status::Fixed,
            now};
  // Not every target can name a pattern.
  llvm::StringRef pass = passName(splitPipeline(*pipeline).back());
  const Verdict &then = finding.verdict;
  auto isVague = [&](llvm::StringRef cause) {
    return cause.split(':').first == pass;
  };
  bool sameCause =
      now.cause == then.cause || isVague(now.cause) || isVague(then.cause);
  if (now.kind == then.kind && sameCause)
    return {Replay::Status::StillFailing, now, finding.id};
  return {Replay::Status::Changed, now, ids.front()};
}

llvm::StringRef assay::nameOf(Replay::Status status) {
  static constexpr llvm::StringLiteral kNames[] = {"still-failing", "fixed",
                                                   "changed", "inconclusive"};
  return kNames[unsigned(status)];
}
