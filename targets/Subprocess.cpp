// llvm::sys::ExecuteAndWait times its child with alarm(), which threads cannot
// share, and leaves the child's own children running.

#include "targets/Subprocess.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <cstring>
#include <future>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace assay;
using namespace llvm;

namespace {

constexpr unsigned kClockLimitFactor = 4;
constexpr rlim_t kMostOutput = rlim_t(1) << 30;

/// Stands in for a pipe, and never blocks the writer.
struct MemoryFile {
  MemoryFile() = default;
  MemoryFile(const MemoryFile &) = delete;
  ~MemoryFile() { close(descriptor); }

  void write(StringRef text) const {
    raw_fd_ostream(descriptor, /*shouldClose=*/false) << text;
    lseek(descriptor, 0, SEEK_SET);
  }
  std::string read() const {
    SmallString<0> text;
    lseek(descriptor, 0, SEEK_SET);
    consumeError(sys::fs::readNativeFileToEOF(descriptor, text));
    return text.str().str();
  }

  const int descriptor = memfd_create("assay", MFD_CLOEXEC);
};

/// Starts a process group, so that an interrupt at the terminal is no crash.
Expected<pid_t> spawn(ArrayRef<std::string> arguments,
                      ArrayRef<MemoryFile> streams) {
  SmallVector<const char *> argv;
  for (const std::string &argument : arguments)
    argv.push_back(argument.c_str());
  argv.push_back(nullptr);
  // Naming the frames of a crash takes long enough to look like a hang.
  SmallVector<const char *> environment = {"LLVM_DISABLE_SYMBOLIZATION=1"};
  for (char **variable = environ; *variable; ++variable)
    environment.push_back(*variable);
  environment.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (auto [number, stream] : enumerate(streams))
    posix_spawn_file_actions_adddup2(&actions, stream.descriptor, number);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t process = 0;
  int failure = posix_spawn(&process, argv[0], &actions, &attributes,
                            const_cast<char **>(argv.data()),
                            const_cast<char **>(environment.data()));
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (failure)
    return createStringError("cannot start '%s': %s", argv[0],
                             strerror(failure));
  return process;
}

/// Leaves the process to be reaped, so that its id stays its own.
bool waitOrKill(pid_t process, std::chrono::seconds limit) {
  std::future<void> end = std::async(std::launch::async, [process] {
    siginfo_t info;
    sys::RetryAfterSignal(-1, waitid, P_PID, process, &info, WEXITED | WNOWAIT);
  });
  bool inTime = end.wait_for(limit) == std::future_status::ready;
  kill(-process, SIGKILL);
  kill(process, SIGKILL);
  return inTime;
}

double toSeconds(timeval time) { return time.tv_sec + time.tv_usec * 1e-6; }

} // namespace

std::string ProcessResult::describeEnd() const {
  if (!timedOut.empty())
    return "did not end within " + timedOut;
  if (!signal)
    return "exited with status " + std::to_string(exitStatus);
  const char *name = sigabbrev_np(signal);
  return name ? std::string("killed by SIG") + name
              : "killed by signal " + std::to_string(signal);
}

Expected<ProcessResult> assay::runProcess(ArrayRef<std::string> arguments,
                                          StringRef input,
                                          unsigned cpuSeconds) {
  MemoryFile streams[3];
  if (any_of(streams, [](auto &stream) { return stream.descriptor < 0; }))
    return createStringError("cannot open a file: %s", strerror(errno));
  streams[STDIN_FILENO].write(input);
  Expected<pid_t> process = spawn(arguments, streams);
  if (!process)
    return process.takeError();
  for (auto [resource, most] : {std::pair(RLIMIT_CPU, rlim_t(cpuSeconds)),
                                std::pair(RLIMIT_FSIZE, kMostOutput),
                                std::pair(RLIMIT_CORE, rlim_t(0))}) {
    rlimit limit = {most, most};
    prlimit(*process, resource, &limit, nullptr);
  }

  unsigned clockSeconds = cpuSeconds * kClockLimitFactor;
  bool inTime = waitOrKill(*process, std::chrono::seconds(clockSeconds));
  int status = 0;
  rusage usage = {};
  sys::RetryAfterSignal(-1, wait4, *process, &status, 0, &usage);

  ProcessResult result;
  result.cpuSeconds = toSeconds(usage.ru_utime) + toSeconds(usage.ru_stime);
  result.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  result.exitStatus = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
  // A shell script gives its child's signal as a status above 128.
  bool killed = result.signal == SIGKILL || result.exitStatus == 128 + SIGKILL;
  if (!inTime)
    result.timedOut = std::to_string(clockSeconds) + " s";
  else if (killed && result.cpuSeconds > cpuSeconds * 0.5)
    result.timedOut = std::to_string(cpuSeconds) + " s of CPU time";
  result.output = streams[STDOUT_FILENO].read();
  result.errors = streams[STDERR_FILENO].read();
  return result;
}

llvm::Expected<std::vector<std::string>>
assay::parseCommand(StringRef command) {
  BumpPtrAllocator allocator;
  StringSaver saver(allocator);
  SmallVector<const char *> tokens;
  cl::TokenizeGNUCommandLine(command, saver, tokens);
  std::vector<std::string> words(tokens.begin(), tokens.end());
  if (words.empty() || words[0].empty())
    return createStringError("the command names no program");
  std::string self = sys::fs::getMainExecutable(nullptr, nullptr);
  ErrorOr<std::string> path = sys::findProgramByName(words[0]);
  if (!path)
    path = sys::findProgramByName(words[0], sys::path::parent_path(self));
  if (!path || !sys::fs::can_execute(*path))
    return createStringError(
        "there is no program '" + words[0] +
        "' to run; give the path of an executable, or put it on the PATH");
  words[0] = *path;
  return words;
}
