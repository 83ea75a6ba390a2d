#include "targets/tensorflow/worker/Server.h"

#include "targets/tensorflow/Protocol.h"
#include "targets/tensorflow/worker/KeptContext.h"
#include "targets/tensorflow/worker/Traps.h"

#include <chrono>
#include <cstring>
#include <deque>
#include <memory>
#include <sys/time.h>
#include <unordered_map>
#include <vector>

using namespace assay::protocol;
using namespace assay::worker;
using protozero::data_view;
using protozero::pbf_builder;
using protozero::pbf_message;

namespace {

/// Ends a request whose TensorFlow call failed.
struct Failed {};

class Server {
public:
  explicit Server(const Library &tf) : tf(tf), status(tf.newStatus()) {}

  std::string answer(const std::string &request);

private:
  template <typename T>
  using Owned = std::unique_ptr<T, void (*)(T *)>;

  void check() const {
    if (tf.code(status) != 0)
      throw Failed();
  }
  void compile(pbf_message<CompileField> request, pbf_builder<Reply> &reply);
  void execute(pbf_message<ExecuteField> request, pbf_builder<Reply> &reply);
  void runSession(pbf_message<SessionField> request, pbf_builder<Reply> &reply);
  void runStep(Session *session, pbf_message<StepField> step,
               pbf_builder<Reply> &reply);
  void setAttr(Op *op, pbf_message<AttrField> attr);
  Handle *readTensor(pbf_message<TensorField> tensor);
  void writeTensor(Owned<Handle> handle, pbf_builder<TensorField> tensor);

  const Library &tf;
  Status *status, *ignoredStatus = tf.newStatus();
  Context *context = nullptr;
  /// Inputs of the request in hand.
  std::vector<Owned<Handle>> inputs;
  /// Strings, resources and variants, until the client releases them.
  std::unordered_map<uint64_t, Owned<Handle>> kept;
  uint64_t nextId = 0;
};

/// SIGPROF ends the process. CPU time, unlike the clock, does not call a busy
/// machine a hang.
void limitCpuTime(int64_t millis) {
  itimerval timer = {{}, {millis / 1000, millis % 1000 * 1000}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

} // namespace

void Server::compile(pbf_message<CompileField> request,
                     pbf_builder<Reply> &reply) {
  request.next(CompileField::Module);
  std::string module = request.get_string();
  request.next(CompileField::Pipeline);
  std::string pipeline = request.get_string();
  if (request.next(CompileField::ContextConstructor)) {
    uint64_t constructor = request.get_uint64();
    request.next(CompileField::ContextDestructor);
    keepContextInNextCall(tf, constructor, request.get_uint64(), module.size());
  }
  startLog();
  std::string output = tf.runPassPipeline(module, pipeline, false, status);
  check();
  reply.add_string(Reply::Text, output);
}

Handle *Server::readTensor(pbf_message<TensorField> tensor) {
  int type = 0;
  std::vector<int64_t> dims;
  data_view bytes;
  while (tensor.next()) {
    switch (tensor.tag()) {
    case TensorField::Type:
      type = tensor.get_int32();
      break;
    case TensorField::Dims:
      dims.push_back(tensor.get_int64());
      break;
    case TensorField::Bytes:
      bytes = tensor.get_view();
      break;
    case TensorField::Id:
      return kept.at(tensor.get_uint64()).get();
    }
  }
  Owned<HostTensor> host(
      tf.allocateTensor(type, dims.data(), dims.size(), bytes.size()),
      tf.deleteTensor);
  std::copy_n(bytes.data(), bytes.size(), tf.tensorData(host.get()));
  inputs.emplace_back(tf.newHandle(host.get(), status), tf.deleteHandle);
  check();
  return inputs.back().get();
}

void Server::writeTensor(Owned<Handle> handle,
                         pbf_builder<TensorField> tensor) {
  int type = tf.handleType(handle.get());
  tensor.add_int32(TensorField::Type, type);
  for (int axis = 0, rank = tf.handleRank(handle.get(), status); axis < rank;
       ++axis)
    tensor.add_int64(TensorField::Dims,
                     tf.handleDim(handle.get(), axis, status));
  if (tf.typeSize(type) == 0) {
    tensor.add_uint64(TensorField::Id, nextId);
    kept.emplace(nextId++, std::move(handle));
    return;
  }
  Owned<HostTensor> host(tf.resolve(handle.get(), status), tf.deleteTensor);
  check();
  tensor.add_bytes(TensorField::Bytes, tf.tensorData(host.get()),
                   tf.tensorBytes(host.get()));
}

void Server::setAttr(Op *op, pbf_message<AttrField> attr) {
  attr.next(AttrField::Name);
  std::string name = attr.get_string();
  attr.next(AttrField::Value);
  data_view value = attr.get_view();
  tf.setAttr(op, name.c_str(), value.data(), value.size(), status);
}

void Server::execute(pbf_message<ExecuteField> request,
                     pbf_builder<Reply> &reply) {
  if (!context)
    context = tf.newContext(tf.newContextOptions(), status);
  check();
  Owned<Op> op(nullptr, tf.deleteOp);
  int count = 0;
  while (request.next()) {
    switch (request.tag()) {
    case ExecuteField::Name:
      op.reset(tf.newOp(context, request.get_string().c_str(), status));
      break;
    case ExecuteField::Input:
      tf.addInput(op.get(), readTensor(request.get_view()), status);
      break;
    case ExecuteField::InputList: {
      std::vector<Handle *> list;
      for (pbf_message<ListField> tensors(request.get_view()); tensors.next();)
        list.push_back(readTensor(tensors.get_view()));
      tf.addInputList(op.get(), list.data(), list.size(), status);
      break;
    }
    case ExecuteField::Attr:
      setAttr(op.get(), request.get_view());
      break;
    case ExecuteField::Outputs:
      count = request.get_int32();
      break;
    }
    check();
  }
  std::vector<Handle *> outputs(count);
  auto start = std::chrono::steady_clock::now();
  tf.execute(op.get(), outputs.data(), &count, status);
  std::chrono::duration<double> taken =
      std::chrono::steady_clock::now() - start;
  check();
  reply.add_double(Reply::Seconds, taken.count());
  for (int i = 0; i < count; ++i)
    writeTensor({outputs[i], tf.deleteHandle}, {reply, Reply::Tensor});
}

void Server::runStep(Session *session, pbf_message<StepField> step,
                     pbf_builder<Reply> &reply) {
  std::deque<std::string> names;
  std::vector<const char *> fetches, targets;
  while (step.next())
    (step.tag() == StepField::Fetch ? fetches : targets)
        .push_back(names.emplace_back(step.get_view()).c_str());
  std::vector<HostTensor *> outputs(fetches.size());
  tf.run(session, nullptr, nullptr, nullptr, 0, fetches.data(), outputs.data(),
         fetches.size(), targets.data(), targets.size(), nullptr, status);
  check();
  for (HostTensor *output : outputs) {
    Owned<HostTensor> host(output, tf.deleteTensor);
    writeTensor({tf.newHandle(output, status), tf.deleteHandle},
                {reply, Reply::Tensor});
  }
}

void Server::runSession(pbf_message<SessionField> request,
                        pbf_builder<Reply> &reply) {
  request.next(SessionField::Config);
  data_view config = request.get_view();
  request.next(SessionField::Graph);
  data_view graph = request.get_view();
  Owned<SessionOptions> options(tf.newSessionOptions(),
                                tf.deleteSessionOptions);
  tf.setConfig(options.get(), config.data(), config.size(), status);
  check();
  // Ending a session resets the status that it is given.
  auto end = [this](Session *ended) { tf.deleteSession(ended, ignoredStatus); };
  std::unique_ptr<Session, decltype(end)> session(
      tf.newSession(options.get(), status), end);
  check();
  tf.extendGraph(session.get(), graph.data(), graph.size(), status);
  check();
  while (request.next(SessionField::Step))
    runStep(session.get(), request.get_view(), reply);
}

std::string Server::answer(const std::string &text) {
  std::string answer;
  pbf_builder<Reply> reply(answer);
  tf.setStatus(status, 0, "");
  try {
    for (pbf_message<Request> request(text); request.next();) {
      switch (request.tag()) {
      case Request::CpuMillis:
        limitCpuTime(request.get_int64());
        break;
      case Request::Release:
        kept.erase(request.get_uint64());
        break;
      case Request::Compile:
        compile(request.get_view(), reply);
        break;
      case Request::Execute:
        execute(request.get_view(), reply);
        break;
      case Request::Session:
        runSession(request.get_view(), reply);
        break;
      case Request::ListOps: {
        request.skip();
        Buffer *ops = tf.allOps();
        reply.add_bytes(Reply::Text, ops->data, ops->size);
        break;
      }
      }
    }
  } catch (Failed) {
    reply.add_int32(Reply::Code, tf.code(status));
    reply.add_string(Reply::Text, tf.message(status));
  }
  inputs.clear();
  limitCpuTime(0);
  return answer;
}

void assay::worker::serve(const Library &tf, int socket) {
  Server server(tf);
  std::string request;
  while (receiveFrame(socket, request) &&
         sendFrame(socket, server.answer(request)))
    ;
}
