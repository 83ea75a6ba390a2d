#include "targets/tensorflow/Kernels.h"

#include "lib/dialect/executor/ExecutorOps.h"
#include "lib/transforms/dataflow/Dataflow.h"
#include "lib/transforms/dataflow/Graphs.h"
#include "oracles/tensor/TensorIR.h"
#include "targets/tensorflow/GraphDef.h"
#include "targets/tensorflow/Protocol.h"
#include "llvm/ADT/StringExtras.h"

using namespace assay;
using namespace assay::protocol;
using namespace std::chrono_literals;
using protozero::pbf_builder;

namespace {

constexpr auto kKernelTimeLimit = 20s;

/// A tensor that stays in the server, for as long as this lives.
struct RemoteStorage final : Storage {
  using Released = std::shared_ptr<std::vector<std::pair<uint64_t, uint64_t>>>;

  RemoteStorage(uint64_t id, uint64_t generation, Released released)
      : Storage(Kind::Remote), id(id), generation(generation),
        released(std::move(released)) {}
  ~RemoteStorage() override { released->emplace_back(id, generation); }

  uint64_t id, generation;
  Released released;
};

/// TensorFlow's `is_stateful` misses many ops that reach outside, so their
/// names and their function attributes count too.
bool reachesOutside(llvm::StringRef name, const OpDef &def) {
  static constexpr llvm::StringLiteral kWords[] = {
      "File",       "Save",        "Restore",
      "Checkpoint", "Load",        "Read",
      "Write",      "Summary",     "Dataset",
      "Iterator",   "Vocab",       "Immutable",
      "Py",         "Random",      "Rng",
      "Sampl",      "Multinomial", "TruncatedNormal",
      "Shuffle",    "Send",        "Recv",
      "Rpc",        "Remote",      "Collective",
      "Nccl",       "Debug",       "Print",
      "Abort",      "Proto",       "Xla",
      "TPU",        "Session",     "Timestamp",
      "Fractional", "Dump"};
  return def.stateful || name.starts_with("_") ||
         llvm::any_of(
             kWords,
             [&](llvm::StringRef word) { return name.contains(word); }) ||
         llvm::any_of(def.attrs, [](const OpDef::Attr &attr) {
           return llvm::StringRef(attr.type).contains("func");
         });
}

[[noreturn]] void stopFor(const Worker::Answer &answer) {
  if (answer.fate != Worker::Answer::Fate::Replied)
    stop(Stop::KernelCrash, "the kernel " + answer.text);
  llvm::StringRef text = llvm::StringRef(answer.text).split('\n').first;
  if (answer.code == kResourceExhausted)
    stop(Stop::Limit, text);
  bool noKernel = answer.code == kUnimplemented ||
                  (answer.code == kNotFound && text.contains("device")) ||
                  text.contains("not in the list of allowed values");
  stop(noKernel ? Stop::NoKernel : Stop::RuntimeError, text);
}

} // namespace

const OpDef &Kernels::definitionOf(llvm::StringRef name) {
  if (defs.empty()) {
    std::string request;
    pbf_builder<Request>(request).add_bool(Request::ListOps, true);
    Worker::Answer answer = worker.ask(request, kKernelTimeLimit);
    if (answer.fate != Worker::Answer::Fate::Replied)
      stopFor(answer);
    defs = parseOpDefs(answer.text);
  }
  auto found = defs.find(name);
  if (found == defs.end())
    stop(Stop::Unsupported, "TensorFlow has no such op");
  return found->second;
}

std::string Kernels::writeTensor(const Tensor &tensor) const {
  std::string text;
  pbf_builder<TensorField> message(text);
  if (tensor.storage()->kind == Storage::Kind::Remote) {
    auto *remote = static_cast<RemoteStorage *>(tensor.storage());
    if (remote->generation != worker.generation())
      stop(Stop::Unsupported, "an operand was lost with its process");
    message.add_uint64(TensorField::Id, remote->id);
    return text;
  }
  message.add_int32(TensorField::Type,
                    tensorFlowCode(tensor.concrete().dtype()));
  for (int64_t size : tensor.shape())
    message.add_int64(TensorField::Dims, size);
  message.add_bytes(TensorField::Bytes, tensor.data<char>(),
                    tensor.bytes().size());
  return text;
}

Tensor Kernels::readTensor(const std::string &text) {
  protozero::pbf_message<TensorField> message(text);
  message.next(TensorField::Type);
  std::optional<DType> type = fromTensorFlowCode(message.get_int32());
  if (!type)
    stop(Stop::Unsupported, "a result's element type is not modelled");
  Shape shape;
  while (message.next() && message.tag() == TensorField::Dims)
    shape.push_back(message.get_int64());
  if (message.tag() == TensorField::Id)
    return {
        *type, shape,
        new RemoteStorage(message.get_uint64(), worker.generation(), released)};
  Tensor tensor = Tensor::allocate(*type, shape);
  protozero::data_view bytes = message.get_view();
  std::copy_n(bytes.data(), bytes.size(), tensor.data<char>());
  return tensor;
}

Tensors Kernels::run(const OpCall &call) {
  if (call.name == "Const")
    return {tensorFromAttr(call.attr("value"))};
  refuseOutsideReach(call.name);
  return runTrusted(call);
}

void Kernels::refuseOutsideReach(llvm::StringRef name) {
  // Empty is marked stateful only so that it is not folded.
  if (name != "Empty" && reachesOutside(name, definitionOf(name)))
    stop(Stop::Unsupported, "it may touch files, the network, Python, "
                            "randomness or hidden state, so it is never run");
}

Tensors Kernels::runGraph(mlir::func::FuncOp function,
                          llvm::ArrayRef<Tensor> input) {
  // A session's variables end with it.
  static constexpr llvm::StringLiteral kContained[] = {"Assert",
                                                       "VarHandleOp",
                                                       "VarIsInitializedOp",
                                                       "VariableShape",
                                                       "ReadVariableOp",
                                                       "AssignVariableOp",
                                                       "AssignAddVariableOp",
                                                       "AssignSubVariableOp"};
  function.walk([&](mlir::Operation *op) {
    llvm::StringRef dialect = op->getName().getDialectNamespace(),
                    name = op->getName().stripDialect();
    if (dialect != "func" && dialect != "tf_executor" &&
        !llvm::is_contained(kContained, name))
      refuseOutsideReach(name);
  });
  mlir::OwningOpRef module = mlir::ModuleOp::create(function.getLoc());
  mlir::func::FuncOp flat = function.clone();
  module->push_back(flat);
  mlir::ScopedDiagnosticHandler quiet(flat.getContext(),
                                      [](mlir::Diagnostic &) {});
  if (!isa<tf_executor::GraphOp>(flat.front().front()) ||
      failed(convertExecutorToControl(*module)) ||
      !dataflow::isControlGraph(flat))
    stop(Stop::Unsupported, "it is not one graph");
  return runInSession(flat, input, *this);
}

Tensors Kernels::runTrusted(const OpCall &call) {
  const OpDef &def = definitionOf(call.name);
  std::string execute;
  pbf_builder<ExecuteField> op(execute);
  op.add_string(ExecuteField::Name, call.name.str());
  auto types = llvm::map_to_vector(call.operands, std::mem_fn(&Tensor::dtype));
  // Attributes go first, or TensorFlow keeps those that it infers from the
  // inputs, which are wrong for a second list.
  for (const auto &[name, value] : encodeAttrs(def, call, types)) {
    pbf_builder<AttrField> attr(op, ExecuteField::Attr);
    attr.add_string(AttrField::Name, name.str());
    attr.add_bytes(AttrField::Value, value);
  }
  llvm::ArrayRef<Tensor> rest = call.operands;
  for (auto [input, size] :
       llvm::zip_equal(def.inputs, argumentSizes(def.inputs, rest.size()))) {
    if (input.isList()) {
      std::string list;
      for (const Tensor &operand : rest.take_front(size))
        pbf_builder<ListField>(list).add_message(ListField::Tensor,
                                                 writeTensor(operand));
      op.add_message(ExecuteField::InputList, list);
    } else {
      op.add_message(ExecuteField::Input, writeTensor(rest.front()));
    }
    rest = rest.drop_front(size);
  }
  op.add_int32(ExecuteField::Outputs,
               std::max(call.resultTypes.size(), def.outputs.size()));

  std::string text;
  pbf_builder<Request> request(text);
  for (auto [id, generation] : std::exchange(*released, {}))
    if (generation == worker.generation())
      request.add_uint64(Request::Release, id);
  request.add_message(Request::Execute, execute);
  return askForTensors(text, kKernelTimeLimit);
}

Tensors Kernels::runSession(const std::string &session) {
  std::string request;
  pbf_builder<Request>(request).add_message(Request::Session, session);
  // A miscompiled loop may never end, and a reduction meets many of them.
  return askForTensors(request, 500ms + 1ms * (session.size() / 100));
}

Tensors Kernels::askForTensors(const std::string &request,
                               std::chrono::milliseconds limit) {
  Worker::Answer answer = worker.ask(request, limit);
  if (answer.fate != Worker::Answer::Fate::Replied || answer.code != 0)
    stopFor(answer);
  seconds = answer.kernelSeconds;
  return llvm::map_to_vector<2>(answer.tensors, [&](const std::string &tensor) {
    return readTensor(tensor);
  });
}
