// assay-worker LIBRARY: loads a stock TensorFlow, and forks servers on request.

#include "targets/tensorflow/Protocol.h"
#include "targets/tensorflow/worker/Server.h"
#include "targets/tensorflow/worker/Traps.h"

#include <csignal>
#include <cstdio>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utility>

using namespace assay::protocol;
using namespace assay::worker;

/// Shows TensorFlow one CPU. It sizes its thread pools by this call, and starts
/// one of them anew for each pipeline; assay runs a worker for each job
/// instead.
extern "C" int sched_getaffinity(pid_t, size_t size, cpu_set_t *set) noexcept {
  CPU_ZERO_S(size, set);
  CPU_SET_S(0, size, set);
  return 0;
}

static double cpuSeconds(int who) {
  rusage usage = {};
  getrusage(who, &usage);
  return usage.ru_utime.tv_sec + usage.ru_stime.tv_sec +
         (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
}

static pid_t forkServer(const Library &tf, int socket) {
  constexpr rlimit kMemoryCap = {4UL << 30, 4UL << 30}, kNoCoreFile = {};
  removeRetiredTraps();
  pid_t server = fork();
  if (server == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    close(kControlSocket);
    setrlimit(RLIMIT_DATA, &kMemoryCap);
    setrlimit(RLIMIT_CORE, &kNoCoreFile);
    serve(tf, socket);
    _exit(0);
  }
  close(socket);
  return server;
}

static Reaped reap(pid_t server) {
  Reaped reaped = {};
  if (server > 0) {
    kill(server, SIGKILL);
    waitpid(server, &reaped.waitStatus, 0);
  }
  reaped.cpuSeconds = cpuSeconds(RUSAGE_SELF) + cpuSeconds(RUSAGE_CHILDREN);
  return reaped;
}

/// Does once what each server would do first: fills the registries, and binds
/// the symbols that a compilation uses. Nothing in the program can be folded,
/// since a kernel would leave threads behind, which do not survive a fork.
static void warmUp(const Library &tf) {
  constexpr const char *kProgram = R"(
    module attributes {tf.versions = {producer = 1000 : i32}} {
      func.func @main(%x: tensor<?xf32>) -> tensor<*xf32> {
        %0 = "tf.Add"(%x, %x) : (tensor<?xf32>, tensor<?xf32>) -> tensor<*xf32>
        return %0 : tensor<*xf32>
      }
    })";
  static bool isWarm = false;
  if (std::exchange(isWarm, true))
    return;
  tf.kernelsOf("NoOp", tf.newStatus());
  tf.runPassPipeline(kProgram, "tf-shape-inference,canonicalize", false,
                     tf.newStatus());
}

static void forkOnRequest(const Library &tf) {
  pid_t server = 0;
  bool hasForked = false;
  while (true) {
    ControlMessage message;
    if (recvmsg(kControlSocket, &message.header, 0) <= 0)
      break;
    if (message.control == Control::Fork) {
      // The first server may be the only one, and may never run a kernel.
      if (std::exchange(hasForked, true))
        warmUp(tf);
      server = forkServer(tf, message.descriptor());
    } else if (message.control == Control::SetTraps) {
      warmUp(tf);
      setTraps(tf, message.descriptor());
    } else {
      Reaped reaped = reap(std::exchange(server, 0));
      sendAll(kControlSocket, &reaped, sizeof reaped);
    }
  }
  reap(server);
}

int main(int argc, char **argv) {
  if (argc != 2) {
    std::fputs("assay-worker is started by assay, not by hand\n", stderr);
    return 2;
  }
  // Out of the terminal's reach, or Ctrl-C would look like a crashing pass.
  setpgid(0, 0);
  try {
    Library tf(argv[1]);
    // Registers the passes, once for all servers. It leaves no thread behind.
    tf.runPassPipeline("", "", false, tf.newStatus());
    sendFrame(kControlSocket, tf.version());
    forkOnRequest(tf);
  } catch (const std::runtime_error &error) {
    std::fputs(error.what(), stderr);
    _exit(2);
  }
  _exit(0);
}
