#include "targets/tensorflow/GraphDef.h"

#include "lib/dialect/TFTypes.h"
#include "lib/dialect/control/ControlOps.h"
#include "lib/dialect/control/NodeRules.h"
#include "oracles/tensor/TensorIR.h"
#include "targets/tensorflow/Protocol.h"

using namespace assay;
using namespace assay::protocol;
using namespace mlir;
using protozero::pbf_builder;
using protozero::pbf_writer;

namespace {

// Field numbers of graph.proto, node_def.proto, versions.proto, config.proto
// and rewriter_config.proto.
enum GraphField { GraphNode = 1, GraphVersions = 4 };
enum VersionField { Producer = 1 };
enum NodeField { NodeName = 1, NodeOp, NodeInput, NodeAttr = 5 };
enum EntryField { Key = 1, EntryValue };
enum ConfigField { InterOpThreads = 5, GraphOptions = 10 };
enum GraphOptionField { OptimizerOptions = 3, RewriteOptions = 10 };
enum OptimizerField { OptLevel = 3 };
enum RewriteField { DisableMetaOptimizer = 19 };

/// Old enough for every supported TensorFlow, and too new for its legacy rules.
constexpr int kProducer = 1000;

std::string configWithoutOptimizers() {
  // Only the threads of a pool flush denormals, as eager kernels do.
  constexpr int kLevel0 = -1, kThreads = 2;
  std::string text;
  {
    pbf_writer config(text);
    config.add_int32(InterOpThreads, kThreads);
    pbf_writer options(config, GraphOptions);
    pbf_writer(options, OptimizerOptions).add_enum(OptLevel, kLevel0);
    pbf_writer(options, RewriteOptions).add_bool(DisableMetaOptimizer, true);
  }
  return text;
}

SmallVector<DType> dtypesOf(TypeRange types) {
  return llvm::map_to_vector(types, [](Type type) {
    std::optional<DType> dtype = dtypeOf(type);
    if (!dtype || !isa<TensorType>(type))
      stop(Stop::Unsupported, "a GraphDef holds only tensors");
    return *dtype;
  });
}

/// A session runs three steps: it fills the variables, runs the function, and
/// reads the variables.
class GraphWriter {
public:
  GraphWriter(func::FuncOp function, Kernels &kernels)
      : function(function), kernels(kernels), ir(function.getContext()) {}

  std::string request(ArrayRef<Tensor> input) {
    if (input.size() != function.getNumArguments())
      stop(Stop::Unsupported, "Placeholders are not fed");
    for (auto [argument, tensor] : llvm::zip(function.getArguments(), input))
      addArgument(argument, tensor);
    auto sinks = tf_control::verifyGraph(function.front());
    if (failed(sinks))
      stop(Stop::Unsupported, "the function is not a valid graph");
    for (Operation &op : function.getOps())
      names[&op] = "node" + std::to_string(names.size());
    // TensorFlow's NextIteration is both ends of a back edge.
    for (auto [source, sink] : *sinks)
      names[source] = names.at(sink);
    for (Operation &op : function.front().without_terminator())
      if (!isa<tf_control::NextIterationSourceOp>(op))
        addOp(op);
    if (!llvm::all_of(dtypesOf(function.getResultTypes()), isPlain))
      stop(Stop::Unsupported, "handles are not fetched");
    for (Value result : function.front().back().getOperands())
      add(body, StepField::Fetch, edge(result));
    return finish();
  }

private:
  static void add(std::string &step, StepField field, const std::string &name) {
    pbf_builder<StepField>(step).add_string(field, name);
  }

  std::string edge(Value value) const {
    auto result = dyn_cast<OpResult>(value);
    if (!result)
      return "arg" + std::to_string(cast<BlockArgument>(value).getArgNumber());
    const std::string &node = names.at(result.getOwner());
    return isControlType(value.getType())
               ? "^" + node
               : node + ":" + std::to_string(result.getResultNumber());
  }

  void addNode(const std::string &name, const OpCall &call,
               ArrayRef<std::string> inputs = {},
               ArrayRef<DType> inputTypes = {}) {
    auto attrs = encodeAttrs(kernels.definitionOf(call.name), call, inputTypes);
    pbf_writer nodes(graph), node(nodes, GraphNode);
    node.add_string(NodeName, name);
    node.add_string(NodeOp, call.name.str());
    for (const std::string &input : inputs)
      node.add_string(NodeInput, input);
    for (const auto &[key, value] : attrs) {
      pbf_writer entry(node, NodeAttr);
      entry.add_string(Key, key.str());
      entry.add_message(EntryValue, value);
    }
  }

  /// An op that makes a handle says in attributes what MLIR has in a subtype.
  static void describeContents(NamedAttrList &attrs, TensorType contents) {
    for (StringRef key : {"dtype", "element_dtype"})
      attrs.set(key, TypeAttr::get(contents.getElementType()));
    attrs.set("shape", tf_type::ShapeAttr::get(contents));
  }

  void addArgument(Value argument, const Tensor &tensor) {
    std::string name = edge(argument);
    DType declared = dtypesOf(argument.getType()).front(),
          type = tensor.dtype();
    NamedAttribute value("value", toAttr(tensor, ir.getContext()));
    OpCall constant{.name = "Const", .resultTypes = type, .attrs = value};
    if (isPlain(declared))
      return addNode(name, constant);
    if (declared != DType::Resource)
      stop(Stop::Unsupported, "lists are not fed");
    NamedAttrList attrs;
    attrs.set("shared_name", ir.getStringAttr(name));
    describeContents(attrs, staticTypeOf(tensor, ir.getContext()));
    addNode(name, {.name = "VarHandleOp", .attrs = attrs});
    addNode(name + "/first", constant);
    addNode(name + "/fill", {.name = "AssignVariableOp"},
            {name, name + "/first"}, {declared, type});
    addNode(name + "/last", {.name = "ReadVariableOp", .resultTypes = type},
            name, declared);
    add(prologue, StepField::Target, name + "/fill");
    add(epilogue, StepField::Fetch, name + "/last");
  }

  void addOp(Operation &op) {
    SmallVector<DType> results = dtypesOf(dataResults(&op).getTypes()),
                       operands = dtypesOf(dataOperands(&op).getTypes());
    NamedAttrList attrs(op.getAttrDictionary());
    for (Type type : op.getResultTypes())
      for (TensorType contents : tf_type::getSubtypes(type))
        describeContents(attrs, contents);
    OpCall call{op.getName().stripDialect(), {}, results, nullptr, attrs};
    if (isa<tf_control::NextIterationSinkOp>(op)) {
      call.name = "NextIteration";
      call.resultTypes = operands;
    }
    const std::string &name = names.at(&op);
    add(body, StepField::Target, name);
    addNode(name, call,
            llvm::map_to_vector(op.getOperands(),
                                [&](Value value) { return edge(value); }),
            operands);
  }

  std::string finish() {
    pbf_writer whole(graph);
    pbf_writer(whole, GraphVersions).add_int32(Producer, kProducer);
    std::string text;
    pbf_builder<SessionField> session(text);
    session.add_bytes(SessionField::Config, configWithoutOptimizers());
    session.add_bytes(SessionField::Graph, graph);
    for (const std::string &step : {prologue, body, epilogue})
      if (!step.empty())
        session.add_message(SessionField::Step, step);
    return text;
  }

  func::FuncOp function;
  Kernels &kernels;
  Builder ir;
  DenseMap<Operation *, std::string> names;
  std::string graph, prologue, body, epilogue;
};

} // namespace

Tensors assay::runInSession(func::FuncOp function, ArrayRef<Tensor> input,
                            Kernels &kernels) {
  return kernels.runSession(GraphWriter(function, kernels).request(input));
}
