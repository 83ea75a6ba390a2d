#include "triage/Exhaustion.h"

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <cstdlib>
#include <pthread.h>
#include <tuple>
#include <unistd.h>
#include <utility>

using namespace assay;
using llvm::StringRef;

namespace {

constexpr int kBadInput = 2, kInconclusive = 3;

thread_local StringRef fileInHand;
void *stackEnd = nullptr;
struct sigaction crashAction;

/// Allocates nothing, and is safe in a signal handler.
[[noreturn]] void giveUp(StringRef problem, int status) {
  StringRef colon = fileInHand.empty() ? "" : ": ";
  for (StringRef piece :
       {StringRef("assay: "), fileInHand, colon, problem, StringRef("\n")})
    std::ignore = write(STDERR_FILENO, piece.data(), piece.size());
  _exit(status);
}

void onFault(int signal, siginfo_t *info, void *) {
  constexpr intptr_t kLargestFrame = 1 << 20;
  if (!fileInHand.empty() &&
      std::abs(intptr_t(info->si_addr) - intptr_t(stackEnd)) < kLargestFrame)
    giveUp("it nests or includes deeper than the stack allows", kBadInput);
  sigaction(signal, &crashAction, nullptr);
  raise(signal);
}

} // namespace

void assay::handleExhaustion() {
  pthread_attr_t attributes;
  if (size_t size = 0; pthread_getattr_np(pthread_self(), &attributes) == 0) {
    pthread_attr_getstack(&attributes, &stackEnd, &size);
    pthread_attr_destroy(&attributes);
  }
  struct sigaction action = {};
  action.sa_sigaction = onFault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(SIGSEGV, &action, &crashAction);
  // The write then fails as on a full disk. Children would inherit SIG_IGN.
  std::signal(SIGXFSZ, [](int) {});

  llvm::install_bad_alloc_error_handler([](void *, const char *, bool) {
    giveUp("out of memory; allow more, or give a smaller job",
           fileInHand.empty() ? kInconclusive : kBadInput);
  });
  // LLVM would exit with 1, which stands for a finding.
  llvm::install_fatal_error_handler(
      [](void *, const char *reason, bool isCrash) {
        if (!isCrash || !fileInHand.empty())
          giveUp(reason, kBadInput);
        llvm::errs() << "LLVM ERROR: " << reason << '\n';
      });
}

ParsingScope::ParsingScope(StringRef path)
    : outer(std::exchange(fileInHand, path)) {}

ParsingScope::~ParsingScope() { fileInHand = outer; }
