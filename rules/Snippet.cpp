#include "rules/Snippet.h"

using namespace assay::rules;
using namespace mlir;

static Datum evaluate(const Syntax &node, Scope &scope);

static Truth truthOf(const Datum &datum) {
  if (const auto *number = std::get_if<int64_t>(&datum))
    return *number != 0;
  if (const auto *attr = std::get_if<Attribute>(&datum))
    return bool(*attr);
  return {};
}

static Datum datumOf(Truth truth) {
  return truth ? Datum(int64_t(*truth)) : Datum();
}

static Truth negated(Truth truth) { return truth ? Truth(!*truth) : truth; }

static std::optional<long double> numberOf(const Datum &datum) {
  if (const auto *whole = std::get_if<int64_t>(&datum))
    return *whole;
  if (const auto *real = std::get_if<double>(&datum))
    return *real;
  return {};
}

static Truth areEqual(const Datum &left, const Datum &right,
                      const Scope &scope) {
  if (numberOf(left) && numberOf(right))
    return numberOf(left) == numberOf(right);
  if (left.index() == 0 || left.index() != right.index() ||
      (scope.anyShape && isa_and_present<ShapedType>(getOrNull<Type>(left))))
    return {};
  return left == right;
}

static Datum evaluateOperator(const Syntax &node, Scope &scope) {
  StringRef name = node.name;
  Datum left = evaluate(node.operands[0], scope);
  if (name == "!")
    return datumOf(negated(truthOf(left)));
  if (name == "&&" || name == "||") {
    Truth decisive = name == "||", first = truthOf(left);
    if (first == decisive)
      return datumOf(first);
    Truth second = truthOf(evaluate(node.operands[1], scope));
    return datumOf(first || second == decisive ? second : Truth());
  }
  Datum right = evaluate(node.operands[1], scope);
  if (name == "==")
    return datumOf(areEqual(left, right, scope));
  if (name == "!=")
    return datumOf(negated(areEqual(left, right, scope)));
  auto x = numberOf(left), y = numberOf(right);
  if (!x || !y)
    return {};
  if (name == "|")
    return int64_t(*x) | int64_t(*y);
  return datumOf((name[0] == '<' ? *x < *y : *x > *y) ||
                 (name.size() == 2 && *x == *y));
}

static Datum applyLambda(const Syntax &lambda, Datum argument, Scope scope) {
  scope.names[lambda.name] = std::move(argument);
  return evaluate(lambda.operands[0], scope);
}

static Datum evaluateAllOf(const Syntax &node, Scope &scope) {
  auto array = dyn_cast_if_present<ArrayAttr>(
      getOrNull<Attribute>(evaluate(node.operands[0], scope)));
  if (!array)
    return {};
  Truth all = true;
  for (Attribute element : array)
    all = both(all, truthOf(applyLambda(node.operands[1], element, scope)));
  return datumOf(all);
}

static Datum evaluate(const Syntax &node, Scope &scope) {
  switch (node.kind) {
  case Syntax::Literal:
    return node.literal;
  case Syntax::Operator:
    return evaluateOperator(node, scope);
  case Syntax::Apply:
    if (node.operands.size() != 2)
      return {};
    return applyLambda(node.operands[0], evaluate(node.operands[1], scope),
                       scope);
  case Syntax::Name:
    if (auto found = scope.names.find(node.name); found != scope.names.end())
      return found->second;
    return callLibrary(node, {}, scope);
  case Syntax::List: {
    Integers list;
    for (const Syntax &operand : node.operands) {
      Datum element = evaluate(operand, scope);
      if (!std::holds_alternative<int64_t>(element))
        return {};
      list.push_back(std::get<int64_t>(element));
    }
    return list;
  }
  case Syntax::Call: {
    if (node.name == "all_of" && node.operands.size() == 2 &&
        node.operands[1].kind == Syntax::Lambda)
      return evaluateAllOf(node, scope);
    SmallVector<Datum, 2> arguments;
    for (const Syntax &operand : node.operands)
      if (arguments.emplace_back(evaluate(operand, scope)).index() == 0)
        return {};
    return callLibrary(node, arguments, scope);
  }
  default:
    return {};
  }
}

Snippet::Snippet(std::string text)
    : source(std::move(text)), syntax(parseSnippet(source)) {}

StringRef Snippet::callee() const {
  return syntax.kind == Syntax::Call ? StringRef(syntax.name) : "";
}

std::vector<Datum> Snippet::literals() const {
  std::vector<Datum> found;
  for (SmallVector<const Syntax *> open = {&syntax}; !open.empty();) {
    const Syntax *node = open.pop_back_val();
    if (node->kind == Syntax::Literal)
      found.push_back(node->literal);
    llvm::append_range(open, llvm::make_pointer_range(node->operands));
  }
  return found;
}

Datum Snippet::evaluate(Scope &scope) const {
  return ::evaluate(syntax, scope);
}

Truth Snippet::holds(Scope &scope) const { return truthOf(evaluate(scope)); }

Truth Snippet::holdsFor(Type type, bool anyShape) const {
  auto [answer, isNew] = answers.try_emplace({type, anyShape});
  if (isNew) {
    Scope scope{type.getContext(), {{"$_self", type}}, anyShape};
    answer->second = holds(scope);
  }
  return answer->second;
}
