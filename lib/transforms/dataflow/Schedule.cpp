#include "lib/transforms/dataflow/Schedule.h"

#include <queue>

using namespace mlir;
using namespace assay::dataflow;

namespace {

/// Works from the last node to the first. Values leave a branch through its
/// Merges, so in this direction a count tells when all of a branch can go.
class Scheduler {
public:
  explicit Scheduler(Structure &structure)
      : structure(structure), unplacedUsers(structure.nodes.size()),
        producers(structure.nodes.size()) {
    for (Node &node : structure.nodes) {
      if (node.role == Role::VariableEnter)
        loopHeads.try_emplace(node.construct, &node);
      if (node.role == Role::BranchMerge)
        ++branches[ScopeTree::leader(node.construct)].waitingMerges;
    }
    for (Node &node : structure.nodes)
      addEdgesInto(node);
  }

  FailureOr<std::vector<Step>> run() {
    for (Node &node : structure.nodes)
      if (isPlacedItself(node) && unplacedUsers[position(&node)] == 0)
        makeReady(&node);
    for (;;) {
      Scope *scope = open.empty()
                         ? structure.scopes.root()
                         : open.back().begin.construct->sides[open.back().side];
      if (Queue &queue = queues[scope]; !queue.empty()) {
        Entry entry = queue.top();
        queue.pop();
        place(entry);
      } else if (open.empty()) {
        break;
      } else {
        leaveSide();
      }
    }
    // The block has no cycle, so one can only come of taking a loop as a whole.
    for (Node &node : llvm::reverse(structure.nodes))
      if (isEnter(node) && unplacedUsers[position(standIn(&node))] != 0)
        return refuse(node.op) << "waits for a result of its own loop; give "
                                  "each loop its own frame name";
    std::reverse(steps.begin(), steps.end());
    return std::move(steps);
  }

private:
  /// A branch is split only when nothing whole is left.
  enum class Urgency { UnusedNodes, SomeMerges, Whole };

  struct Entry {
    Urgency urgency;
    /// Among equals the later node goes first, which keeps the written order.
    Node *node;
    Construct *branch = nullptr;

    bool operator<(const Entry &other) const {
      return std::tie(urgency, node) < std::tie(other.urgency, other.node);
    }
  };
  using Queue = std::priority_queue<Entry>;

  struct Branch {
    unsigned waitingMerges = 0;
    SmallVector<Node *, 0> readyMerges;
    bool isQueued = false;
  };

  struct OpenConstruct {
    Step begin;
    unsigned side;
  };

  static bool isEnter(const Node &node) {
    return node.role == Role::VariableEnter || node.role == Role::ConstantEnter;
  }

  size_t position(Node *node) { return node - structure.nodes.data(); }

  /// Seen from outside, a loop is one node: its first Enter.
  Node *standIn(Node *node) { return loopHeads.at(node->construct); }

  bool isPlacedItself(Node &node) {
    if (isEnter(node))
      return standIn(&node) == &node;
    return node.role != Role::Source;
  }

  void addEdgesInto(Node &node) {
    Node *user = isEnter(node) ? standIn(&node) : &node;
    for (Value input : inputsOf(node.op)) {
      Node *producer = structure.producer(input);
      if (!producer || isEnter(*producer) || producer->role == Role::Source)
        continue;
      if (producer->role == Role::Exit)
        producer = standIn(producer);
      ++unplacedUsers[position(producer)];
      producers[position(user)].push_back(producer);
    }
  }

  void makeReady(Node *node) {
    Scope *scope = isEnter(*node) ? node->construct->parent : node->scope;
    scope = ScopeTree::leader(scope);
    Entry entry{Urgency::Whole, node};
    if (node->role == Role::BranchMerge) {
      entry.branch = ScopeTree::leader(node->construct);
      Branch &branch = branches[entry.branch];
      branch.readyMerges.push_back(node);
      if (--branch.waitingMerges != 0)
        entry.urgency = Urgency::SomeMerges;
    }
    queues[scope].push(entry);

    // The branches around the node now have work as well.
    while (scope->construct && !scope->construct->isLoop()) {
      Construct *around = scope->construct;
      Branch &branch = branches[around];
      if (std::exchange(branch.isQueued, true))
        break;
      scope = ScopeTree::leader(around->parent);
      queues[scope].push(
          {branch.waitingMerges == 0 ? Urgency::Whole : Urgency::UnusedNodes,
           node, around});
    }
  }

  void release(Node *node) {
    for (Node *producer : producers[position(node)])
      if (--unplacedUsers[position(producer)] == 0)
        makeReady(producer);
  }

  void place(const Entry &entry) {
    if (entry.branch)
      return placeBranch(entry);
    if (isEnter(*entry.node))
      return enterLastSide({Step::Begin, entry.node, entry.node->construct});
    if (entry.node->role != Role::LoopMerge)
      steps.push_back({Step::Run, entry.node});
    release(entry.node);
  }

  void placeBranch(const Entry &entry) {
    Branch &branch = branches[entry.branch];
    branch.isQueued = false;
    Step begin{Step::Begin, entry.node, entry.branch,
               std::exchange(branch.readyMerges, {})};
    if (begin.merges.empty() &&
        llvm::all_of(entry.branch->sides,
                     [&](Scope *side) { return queues[side].empty(); }))
      return;
    llvm::sort(begin.merges);
    for (Node *merge : begin.merges)
      release(merge);
    enterLastSide(std::move(begin));
  }

  void enterLastSide(Step begin) {
    unsigned last = begin.construct->sides.size() - 1;
    open.push_back({std::move(begin), last});
    steps.push_back({Step::EndSide});
  }

  void leaveSide() {
    if (open.back().side-- != 0)
      return steps.push_back({Step::EndSide});
    steps.push_back(open.pop_back_val().begin);
    if (steps.back().construct->isLoop())
      release(steps.back().node);
  }

  Structure &structure;
  std::vector<unsigned> unplacedUsers;
  std::vector<SmallVector<Node *, 2>> producers;
  DenseMap<Construct *, Node *> loopHeads;
  DenseMap<Construct *, Branch> branches;
  DenseMap<Scope *, Queue> queues;
  SmallVector<OpenConstruct> open;
  std::vector<Step> steps;
};

} // namespace

FailureOr<std::vector<Step>> assay::dataflow::schedule(Structure &structure) {
  return Scheduler(structure).run();
}
