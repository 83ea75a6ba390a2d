// What assay and its worker say to each other.
//
// The worker loads TensorFlow once and then only forks, so that a fresh process
// costs milliseconds. On the control socket it takes `Control` bytes. Each
// forked server answers length-prefixed protobuf requests on a socket of its
// own.

#ifndef ASSAY_TARGETS_TENSORFLOW_PROTOCOL_H
#define ASSAY_TARGETS_TENSORFLOW_PROTOCOL_H

#include <protozero/pbf_builder.hpp>
#include <protozero/pbf_message.hpp>

#include <cerrno>
#include <cstdint>
#include <string>
#include <sys/socket.h>

namespace assay::protocol {

constexpr int kControlSocket = 3;

constexpr const char
    *kContextConstructor =
        "_ZN4mlir11MLIRContextC1ERKNS_15DialectRegistryENS0_9ThreadingE",
    *kContextDestructor = "_ZN4mlir11MLIRContextD1Ev";

enum class Control : char {
  /// Comes with the socket that the new server is to use.
  Fork,
  /// Ends the server. The answer is a `Reaped`.
  Reap,
  /// Comes with the memory of a `ProbeTable`.
  SetTraps,
};

struct Reaped {
  int waitStatus;
  /// Of the worker and all its servers so far.
  double cpuSeconds;
};

/// A request holds one of these.
enum class Request : uint32_t {
  Compile = 1,
  Execute,
  ListOps,
  Release,
  CpuMillis,
  Session
};
enum class CompileField : uint32_t {
  Module = 1,
  Pipeline,
  /// With these two offsets, the call shares its MLIR context with others.
  ContextConstructor,
  ContextDestructor
};
enum class ExecuteField : uint32_t {
  Name = 1,
  Input,
  InputList,
  Attr,
  Outputs
};
/// A `ConfigProto`, a `GraphDef`, then the runs to make in that session.
enum class SessionField : uint32_t { Config = 1, Graph, Step };
enum class StepField : uint32_t { Fetch = 1, Target };
enum class AttrField : uint32_t { Name = 1, Value };
/// A tensor has either its bytes or the id under which the server keeps it.
enum class TensorField : uint32_t { Type = 1, Dims, Bytes, Id };
enum class ListField : uint32_t { Tensor = 1 };
/// `Code` is a `TF_Code`. `Text` is the message if that is not zero. `Seconds`
/// is how long a kernel ran.
enum class Reply : uint32_t { Code = 1, Text, Tensor, Seconds };

/// The `TF_Code`s that the client tells apart.
constexpr int kInvalidArgument = 3, kNotFound = 5, kResourceExhausted = 8,
              kUnimplemented = 12;

inline bool sendAll(int socket, const void *data, size_t size) {
  for (const char *next = static_cast<const char *>(data); size;) {
    ssize_t sent = send(socket, next, size, MSG_NOSIGNAL);
    if (sent < 0 && errno == EINTR)
      continue;
    if (sent <= 0)
      return false;
    next += sent;
    size -= sent;
  }
  return true;
}

inline bool receiveAll(int socket, void *data, size_t size) {
  for (char *next = static_cast<char *>(data); size;) {
    ssize_t received = recv(socket, next, size, MSG_WAITALL);
    if (received < 0 && errno == EINTR)
      continue;
    if (received <= 0)
      return false;
    next += received;
    size -= received;
  }
  return true;
}

inline bool sendFrame(int socket, const std::string &message) {
  uint64_t size = message.size();
  // One write, so that the other side wakes once.
  std::string frame =
      std::string(reinterpret_cast<char *>(&size), sizeof size) + message;
  return sendAll(socket, frame.data(), frame.size());
}

inline bool receiveFrame(int socket, std::string &message) {
  uint64_t size = 0;
  if (!receiveAll(socket, &size, sizeof size))
    return false;
  message.resize(size);
  return receiveAll(socket, message.data(), size);
}

/// A `Control` byte with room for one file descriptor.
struct ControlMessage {
  ControlMessage() {
    header.msg_iov = &vector;
    header.msg_iovlen = 1;
    header.msg_control = space;
    header.msg_controllen = sizeof space;
    *rights() = {CMSG_LEN(sizeof(int)), SOL_SOCKET, SCM_RIGHTS};
  }
  ControlMessage(const ControlMessage &) = delete;

  cmsghdr *rights() { return reinterpret_cast<cmsghdr *>(space); }
  int &descriptor() { return *reinterpret_cast<int *>(CMSG_DATA(rights())); }

  Control control = Control::Fork;
  iovec vector = {&control, 1};
  alignas(cmsghdr) char space[CMSG_SPACE(sizeof(int))] = {};
  msghdr header = {};
};

} // namespace assay::protocol

#endif // ASSAY_TARGETS_TENSORFLOW_PROTOCOL_H
