#include "targets/tensorflow/Worker.h"

#include "targets/tensorflow/Protocol.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace assay;
using namespace assay::protocol;
using namespace llvm;

/// A deadlock uses no CPU time, so the clock is the last resort.
constexpr int kClockLimitFactor = 60;

/// Each call builds and frees a whole MLIR context, in many small blocks.
constexpr const char *kKeepFreedMemory =
    "GLIBC_TUNABLES=glibc.malloc.tcache_count=1024:glibc.malloc.arena_max=1:"
    "glibc.malloc.trim_threshold=268435456:glibc.malloc.mmap_threshold="
    "16777216";

static std::string workerPath() {
  SmallString<128> path(sys::fs::getMainExecutable(nullptr, nullptr));
  sys::path::remove_filename(path);
  sys::path::append(path, "assay-worker");
  return path.str().str();
}

Expected<std::unique_ptr<Worker>> Worker::start(const std::string &library) {
  std::unique_ptr<Worker> worker(new Worker);
  int sockets[2];
  worker->log = memfd_create("tensorflow-log", MFD_CLOEXEC);
  if (worker->log < 0 ||
      socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0)
    return createStringError("cannot start a worker: %s", strerror(errno));
  worker->control = sockets[0];

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, worker->log, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, worker->log, STDERR_FILENO);
  posix_spawn_file_actions_adddup2(&actions, sockets[1], kControlSocket);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null",
                                   O_RDONLY, 0);
  // conda's build needs the libstdc++ beside it. The rest of the user's
  // environment stays out, since TensorFlow's variables change what it does.
  std::string libraryPath =
      ("LD_LIBRARY_PATH=" + sys::path::parent_path(library)).str();
  std::string program = workerPath();
  const char *arguments[] = {program.c_str(), library.c_str(), nullptr};
  const char *environment[] = {
      libraryPath.c_str(),       "TF_CPP_MIN_LOG_LEVEL=3",
      "TF_ENABLE_ONEDNN_OPTS=0", "CUDA_VISIBLE_DEVICES=",
      kKeepFreedMemory,          nullptr};
  int failure = posix_spawn(&worker->process, program.c_str(), &actions,
                            nullptr, const_cast<char **>(arguments),
                            const_cast<char **>(environment));
  posix_spawn_file_actions_destroy(&actions);
  close(sockets[1]);
  if (failure)
    return createStringError("cannot start '" + program + "': " +
                             strerror(failure) + "; it belongs beside assay");
  if (!receiveFrame(worker->control, worker->tensorFlowVersion))
    return createStringError(
        "cannot load '" + library + "': " + worker->takeLog() +
        "\nUse a CPU build of TensorFlow 2.19 or later for this machine");
  return worker;
}

Worker::~Worker() {
  for (int descriptor : {server, control, log})
    if (descriptor >= 0)
      close(descriptor);
  if (process > 0)
    waitpid(process, nullptr, 0);
}

std::string Worker::takeLog() {
  constexpr off_t kTail = 1000;
  std::string text(kTail, 0);
  off_t start = std::max<off_t>(lseek(log, 0, SEEK_END) - kTail, 0);
  text.resize(std::max<ssize_t>(pread(log, text.data(), kTail, start), 0));
  if (ftruncate(log, 0) == 0)
    lseek(log, 0, SEEK_SET);
  return StringRef(text).trim().str();
}

void Worker::forkServer() {
  int sockets[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0)
    reportFatalUsageError(Twine("cannot reach the worker: ") + strerror(errno));
  ControlMessage message;
  message.descriptor() = sockets[1];
  sendmsg(control, &message.header, MSG_NOSIGNAL);
  close(sockets[1]);
  server = sockets[0];
  takeLog();
}

void Worker::setTraps(int table) {
  ControlMessage message;
  message.control = Control::SetTraps;
  message.descriptor() = table;
  sendmsg(control, &message.header, MSG_NOSIGNAL);
  endServer();
}

int Worker::endServer() {
  Control request = Control::Reap;
  Reaped reaped = {};
  // No program runs in the worker itself, so its death is nobody's finding.
  if (!sendAll(control, &request, 1) ||
      !receiveAll(control, &reaped, sizeof reaped))
    reportFatalUsageError("the TensorFlow worker was ended from outside");
  if (server >= 0)
    close(std::exchange(server, -1));
  cpuUsed = reaped.cpuSeconds;
  ++serversEnded;
  return reaped.waitStatus;
}

static Worker::Answer parseAnswer(const std::string &text) {
  Worker::Answer answer;
  for (protozero::pbf_message<Reply> reply(text); reply.next();) {
    if (reply.tag() == Reply::Code)
      answer.code = reply.get_int32();
    else if (reply.tag() == Reply::Text)
      answer.text = reply.get_string();
    else if (reply.tag() == Reply::Seconds)
      answer.kernelSeconds = reply.get_double();
    else
      answer.tensors.push_back(reply.get_string());
  }
  return answer;
}

Worker::Answer Worker::ask(const std::string &request,
                           std::chrono::milliseconds cpuLimit) {
  if (server < 0)
    forkServer();
  std::string message;
  protozero::pbf_builder<Request>(message).add_int64(Request::CpuMillis,
                                                     cpuLimit.count());
  bool stalled = false;
  if (sendFrame(server, message + request)) {
    pollfd readable = {server, POLLIN, 0};
    stalled =
        sys::RetryAfterSignal(-1, poll, &readable, 1,
                              int(cpuLimit.count() * kClockLimitFactor)) == 0;
    if (!stalled && receiveFrame(server, message))
      return parseAnswer(message);
  }
  int status = endServer();
  if (stalled || (WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF))
    return {Answer::Fate::TimedOut, 0,
            "did not end within " + std::to_string(cpuLimit.count()) +
                " ms of CPU time"};
  std::string how =
      WIFSIGNALED(status)
          ? std::string("killed by SIG") + sigabbrev_np(WTERMSIG(status))
          : "exited with status " + std::to_string(WEXITSTATUS(status));
  std::string lastWords = takeLog();
  return {Answer::Fate::Died, 0,
          lastWords.empty() ? how : how + ": " + lastWords};
}
