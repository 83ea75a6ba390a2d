#include "oracles/solver/Solver.h"

#include "oracles/solver/Encoder.h"
#include "llvm/ADT/ScopeExit.h"

using namespace assay;
using namespace assay::proof;

/// A context frees nothing, so it is replaced after this many checks.
constexpr unsigned kChecksPerSession = 2000;
constexpr size_t kMaxAnswers = 100'000;
/// The parts of a query's effort that go to uninterpreted floats, and to the
/// reals, whose units take longer.
constexpr uint64_t kAbstractShare = 16, kRealShare = 8;

/// What it takes to set up each method, which Z3 does not count.
constexpr uint64_t kSetUpEffort[] = {500, 15'000, 5'000};

/// About how many gates a query's arithmetic becomes. Z3 builds them all before
/// it looks at its limit.
static uint64_t circuitSize(const Query &query) {
  uint64_t gates = 0;
  for (const Query::Step &step : query.steps) {
    uint64_t width = widthOf(step.type);
    if (step.is(BinaryFn::Mul) || step.is(BinaryFn::Div) ||
        step.is(BinaryFn::Rem))
      gates += 4 * width * width;
    else if (isFloat(step.type) &&
             (step.is(BinaryFn::Add) || step.kind == TermNode::Kind::Convert))
      gates += 64 * width;
  }
  return gates;
}

class Solver::Session {
public:
  enum Method { Incremental, BitBlasting, Polynomials };

  Session();
  ~Session() { ASSAY_Z3(del_context)(context); }
  Session(const Session &) = delete;

  /// Looks for values that break the encoder's goals. Takes what it uses from
  /// `effort`.
  Answer search(Encoder &encoder, Method method, uint64_t &effort,
                const Allowance &allowance);

  Z3_context context;
  unsigned checks = 0;

private:
  Z3_solver solverFor(Method method);
  void limit(Z3_solver solver, uint64_t effort, const Allowance &allowance);
  uint64_t effortSoFar(Z3_solver solver);
  std::vector<uint64_t> modelOf(Z3_solver solver, const Encoder &encoder);

  Z3_solver solvers[3] = {};
  uint64_t used = 0;
};

Solver::Session::Session() {
  Z3_config config = ASSAY_Z3(mk_config)();
  context = ASSAY_Z3(mk_context)(config);
  ASSAY_Z3(del_config)(config);
  ASSAY_Z3(set_error_handler)(context, [](Z3_context from, Z3_error_code code) {
    stop(Stop::Unsupported,
         "Z3 failed: " + llvm::Twine(ASSAY_Z3(get_error_msg)(from, code)));
  });
}

Z3_solver Solver::Session::solverFor(Method method) {
  Z3_solver &solver = solvers[method];
  if (solver)
    return solver;
  if (method == Incremental) {
    solver = ASSAY_Z3(mk_simple_solver)(context);
  } else {
    Z3_tactic tactic = ASSAY_Z3(mk_tactic)(
        context, method == BitBlasting ? "qffpbv" : "qfnra-nlsat");
    ASSAY_Z3(tactic_inc_ref)(context, tactic);
    solver = ASSAY_Z3(mk_solver_from_tactic)(context, tactic);
  }
  ASSAY_Z3(solver_inc_ref)(context, solver);
  // Z3 would otherwise swap the process's SIGINT handler on every check, which
  // swallows Ctrl-C and is not safe between threads.
  Z3_params params = ASSAY_Z3(mk_params)(context);
  ASSAY_Z3(params_inc_ref)(context, params);
  ASSAY_Z3(params_set_bool)(
      context, params, ASSAY_Z3(mk_string_symbol)(context, "ctrl_c"), false);
  ASSAY_Z3(solver_set_params)(context, solver, params);
  ASSAY_Z3(params_dec_ref)(context, params);
  return solver;
}

void Solver::Session::limit(Z3_solver solver, uint64_t effort,
                            const Allowance &allowance) {
  using namespace std::chrono;
  int64_t left =
      duration_cast<milliseconds>(allowance.deadline - steady_clock::now())
          .count();
  // To Z3, 0 is no limit.
  auto set = [&](const char *name, int64_t value) {
    ASSAY_Z3(update_param_value)(
        context, name,
        std::to_string(std::clamp<int64_t>(value, 1, UINT_MAX)).c_str());
  };
  set("rlimit", int64_t(std::min<uint64_t>(effort, UINT_MAX)));
  set("timeout", left);
}

uint64_t Solver::Session::effortSoFar(Z3_solver solver) {
  Z3_stats stats = ASSAY_Z3(solver_get_statistics)(context, solver);
  for (unsigned i = 0; i < ASSAY_Z3(stats_size)(context, stats); ++i)
    if (llvm::StringRef(ASSAY_Z3(stats_get_key)(context, stats, i)) ==
        "rlimit count")
      return ASSAY_Z3(stats_is_uint)(context, stats, i)
                 ? ASSAY_Z3(stats_get_uint_value)(context, stats, i)
                 : uint64_t(
                       ASSAY_Z3(stats_get_double_value)(context, stats, i));
  return used;
}

std::vector<uint64_t> Solver::Session::modelOf(Z3_solver solver,
                                               const Encoder &encoder) {
  Z3_model model = ASSAY_Z3(solver_get_model)(context, solver);
  ASSAY_Z3(model_inc_ref)(context, model);
  std::vector<uint64_t> values;
  for (Formula variable : encoder.variables) {
    uint64_t &bits = values.emplace_back();
    Z3_ast value = nullptr;
    if (!variable.ast ||
        !ASSAY_Z3(model_eval)(context, model, variable, true, &value))
      continue;
    if (ASSAY_Z3(get_ast_kind)(context, value) == Z3_NUMERAL_AST)
      ASSAY_Z3(get_numeral_uint64)(context, value, &bits);
    else
      bits = ASSAY_Z3(get_bool_value)(context, value) == Z3_L_TRUE;
  }
  ASSAY_Z3(model_dec_ref)(context, model);
  return values;
}

Answer Solver::Session::search(Encoder &encoder, Method method,
                               uint64_t &effort, const Allowance &allowance) {
  ++checks;
  Formula broken = !encoder.encode();
  Z3_solver solver = solverFor(method);
  limit(solver, effort, allowance);
  ASSAY_Z3(solver_push)(context, solver);
  for (Formula premise : encoder.premises)
    ASSAY_Z3(solver_assert)(context, solver, premise);
  ASSAY_Z3(solver_assert)(context, solver, broken);
  Z3_lbool found = ASSAY_Z3(solver_check)(context, solver);
  Answer answer;
  if (found == Z3_L_FALSE)
    answer.result = Answer::Holds;
  else if (found == Z3_L_TRUE)
    answer = {Answer::Fails, modelOf(solver, encoder)};
  uint64_t total = effortSoFar(solver);
  effort -= std::min(effort, total - std::exchange(used, total));
  ASSAY_Z3(solver_pop)(context, solver, 1);
  return answer;
}

Solver::Solver() = default;
Solver::~Solver() = default;

Solver::Session &Solver::session() {
  if (!current || current->checks > kChecksPerSession)
    current = std::make_unique<Session>();
  return *current;
}

Answer Solver::ask(const Query &query, Equality equality,
                   Allowance &allowance) {
  bool hasFloats = query.hasFloats();
  uint64_t limit = std::min(allowance.effort, allowance.effortPerQuery);
  std::string key = query.key() + char(hasFloats ? equality : Equality::Exact);
  if (auto found = memory.find(key); found != memory.end()) {
    const Memory &earlier = found->second;
    if (earlier.answer.result != Answer::Unknown)
      return earlier.answer;
    if (earlier.limit >= limit)
      return {};
  }
  if (limit == 0 || allowance.isLate())
    return {};

  Session &z3 = session();
  // An error leaves the solvers in no known state.
  llvm::scope_exit discard([&] { current.reset(); });
  uint64_t left = limit;
  auto attempt = [&](Encoder &encoder, Session::Method method, uint64_t share) {
    if (left <= kSetUpEffort[method] +
                    (method == Session::BitBlasting ? circuitSize(query) : 0))
      return Answer();
    left -= kSetUpEffort[method];
    uint64_t effort = left / share;
    left -= effort;
    Answer answer = z3.search(encoder, method, effort, allowance);
    left += effort;
    return answer;
  };
  Answer answer;
  if (hasFloats && equality == Equality::OverReals) {
    bool hasIntegers = llvm::any_of(query.steps, [](const Query::Step &step) {
      return isInteger(step.type) && step.kind != TermNode::Kind::Constant;
    });
    answer = attempt(*makeRealEncoder(z3.context, query),
                     hasIntegers ? Session::Incremental : Session::Polynomials,
                     kRealShare);
    answer.model.clear();
  } else {
    Encoder abstract(z3.context, query);
    answer = attempt(abstract, Session::Incremental, kAbstractShare);
    if (answer.result == Answer::Unknown ||
        (answer.result == Answer::Fails && hasFloats))
      answer = attempt(
          *makeIeeeEncoder(z3.context, query, equality != Equality::Exact),
          Session::BitBlasting, 1);
  }
  discard.release();
  allowance.effort -= limit - left;
  if (memory.size() > kMaxAnswers)
    memory.clear();
  if (answer.result != Answer::Unknown || !allowance.isLate())
    memory[key] = {answer, limit};
  return answer;
}

Answer::Result Solver::askInIeee(const Query &query, Allowance &allowance) {
  Session &z3 = session();
  auto encoder = makeIeeeEncoder(z3.context, query, false);

  return z3.search(*encoder, Session::BitBlasting, allowance.effort, allowance)
      .result;
}
