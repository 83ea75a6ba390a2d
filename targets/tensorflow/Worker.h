// The process in which TensorFlow runs, seen from assay.

#ifndef ASSAY_TARGETS_TENSORFLOW_WORKER_H
#define ASSAY_TARGETS_TENSORFLOW_WORKER_H

#include "llvm/Support/Error.h"

#include <chrono>
#include <memory>
#include <string>
#include <vector>

namespace assay {

class Worker {
public:
  struct Answer {
    enum class Fate { Replied, Died, TimedOut };

    Fate fate = Fate::Replied;
    /// A `TF_Code`.
    int code = 0;
    /// The output, TensorFlow's message, or how the server died.
    std::string text;
    /// Each a `protocol::TensorField` message.
    std::vector<std::string> tensors;
    double kernelSeconds = 0;
  };

  static llvm::Expected<std::unique_ptr<Worker>>
  start(const std::string &library);
  ~Worker();

  /// Sends a `protocol::Request` message. After a death or a time-out, the next
  /// request goes to a fresh server.
  Answer ask(const std::string &request, std::chrono::milliseconds cpuLimit);
  /// Ends the server, and gives its wait status.
  int endServer();
  /// Hands over the descriptor of a `protocol::ProbeTable`.
  void setTraps(int table);

  const std::string &version() const { return tensorFlowVersion; }
  /// Up to the end of the last server.
  double cpuSeconds() const { return cpuUsed; }
  /// Changes whenever the tensors that the server kept are lost.
  uint64_t generation() const { return serversEnded; }

private:
  Worker() = default;
  void forkServer();
  /// Takes what TensorFlow has written to its standard error.
  std::string takeLog();

  int process = -1, control = -1, server = -1, log = -1;
  std::string tensorFlowVersion;
  double cpuUsed = 0;
  uint64_t serversEnded = 0;
};

} // namespace assay

#endif // ASSAY_TARGETS_TENSORFLOW_WORKER_H
