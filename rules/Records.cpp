#include "rules/Records.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/TableGen/Record.h"

using namespace assay::rules;
using namespace llvm;

[[noreturn]] static void malformed(const Twine &message) {
  throw MalformedRule{message.str()};
}

/// Null where the record has no such field, or leaves it unset.
template <typename T>
static const T *fieldOf(const Record &record, StringRef name) {
  const RecordVal *field = record.getValue(name);
  return field ? dyn_cast<T>(field->getValue()) : nullptr;
}

static StringRef textOf(const Record &record, StringRef name) {
  const auto *text = fieldOf<StringInit>(record, name);
  return text ? text->getValue() : "";
}

static const Record *recordOf(const Init *init) {
  const auto *def = dyn_cast_if_present<DefInit>(init);
  return def ? def->getDef() : nullptr;
}

static const Record *recordOf(const Record &record, StringRef field) {
  return recordOf(fieldOf<DefInit>(record, field));
}

static const Record &operatorOf(const DagInit &dag) {
  const Record *head = recordOf(dag.getOperator());
  if (!head)
    malformed(dag.getAsString() + " must start with an op or a directive");
  return *head;
}

static std::string replaced(StringRef text, StringRef from, StringRef to) {
  return from.empty() ? text.str() : join(split(text, from), to);
}

using Substitutions = SmallVector<std::pair<StringRef, StringRef>>;

/// The C++ that mlir-tblgen makes of a predicate.
static std::string conditionOf(const Record &predicate,
                               Substitutions substitutions = {}) {
  auto substituted = [&](StringRef field) {
    std::string text = textOf(predicate, field).str();
    for (auto [from, to] : reverse(substitutions))
      text = replaced(text, from, to);
    return text;
  };
  if (!predicate.isSubClassOf("CombinedPred"))
    return "(" + substituted("predExpr") + ")";
  StringRef kind = predicate.getValueAsDef("kind")->getName();
  if (kind == "PredCombinerSubstLeaves")
    substitutions.emplace_back(textOf(predicate, "pattern"),
                               textOf(predicate, "replacement"));
  SmallVector<std::string> parts;
  for (const Record *child : predicate.getValueAsListOfDefs("children"))
    parts.push_back(conditionOf(*child, substitutions));
  bool isOr = kind == "PredCombinerOr";
  if (parts.empty())
    return isOr ? "(false)" : "(true)";
  std::string joined = "(" + join(parts, isOr ? " || " : " && ") + ")";
  if (kind == "PredCombinerConcat")
    return "(" + substituted("prefix") + joined + substituted("suffix") + ")";
  return kind == "PredCombinerNot" ? "(!" + joined + ")" : joined;
}

static Snippet testOf(const Record &constraint) {
  const Record *predicate = recordOf(constraint, "predicate");
  return Snippet(predicate ? conditionOf(*predicate) : "true");
}

/// The C++ that makes an attribute of kind `attr` from the C++ `value`.
static Snippet builderOf(const Record &attr, StringRef value) {
  StringRef call = textOf(attr, "constBuilderCall");
  return Snippet(call.empty() ? value.str() : replaced(call, "$0", value));
}

static Snippet constantOf(const Record &constraint) {
  if (!constraint.isSubClassOf("ConstantAttr"))
    return {};
  return builderOf(*constraint.getValueAsDef("attr"),
                   textOf(constraint, "value"));
}

static std::vector<Parameter> parametersOf(const Record &op, StringRef field) {
  std::vector<Parameter> parameters;
  const DagInit *dag = op.getValueAsDag(field);
  for (unsigned i = 0; i < dag->getNumArgs(); ++i) {
    const Record *kind = recordOf(dag->getArg(i));
    if (kind && kind->isSubClassOf("OpVariable"))
      kind = recordOf(*kind, "constraint");
    if (!kind)
      malformed(op.getName() + " needs a constraint on each of its " + field);
    Parameter parameter{dag->getArgNameStr(i).str(),
                        !kind->isSubClassOf("TypeConstraint"),
                        kind->isSubClassOf("Variadic"), testOf(*kind)};
    if (StringRef value = textOf(*kind, "defaultValue"); !value.empty())
      parameter.byDefault = builderOf(*kind, value);
    parameters.push_back(std::move(parameter));
  }
  return parameters;
}

std::shared_ptr<const OpDeclaration>
RecordReader::declarationOf(const Record &op) {
  const Record &dialect = *op.getValueAsDef("opDialect");
  std::string name =
      (textOf(dialect, "name") + "." + textOf(op, "opName")).str();
  if (!StringRef(name).starts_with("tf."))
    rule.obstacle = "'" + name + "' is not an op of the tf dialect";
  std::shared_ptr<const OpDeclaration> &known = declarations[&op];
  if (!known)
    known = std::make_shared<OpDeclaration>(OpDeclaration{
        name, parametersOf(op, "arguments"), parametersOf(op, "results"),
        any_of(op.getValueAsListOfDefs("traits"),
               [](const Record *trait) {
                 return trait->getName() == "SameOperandsAndResultType";
               }),
        textOf(dialect, "cppNamespace").starts_with("::assay::")});
  return known;
}

/// Only trailing attributes may be left out.
static void checkArguments(const Term &term) {
  ArrayRef<Parameter> declared = term.op->arguments;
  if (term.children.size() > declared.size() ||
      !all_of(declared.drop_front(term.children.size()),
              [](const Parameter &omitted) { return omitted.isAttribute; }))
    malformed("'" + term.op->name + "' is given " +
              Twine(term.children.size()) +
              " arguments; write one for each of: " +
              join(map_range(declared, std::mem_fn(&Parameter::name)), ", "));
}

void RecordReader::readSourceChildren(const DagInit &dag, Term &parent) {
  for (unsigned i = 0; i < dag.getNumArgs(); ++i) {
    const auto *inner = dyn_cast<DagInit>(dag.getArg(i));
    if (!inner || operatorOf(*inner).getName() != "either") {
      parent.children.push_back(
          readSource(dag.getArg(i), dag.getArgNameStr(i)));
      continue;
    }
    if (inner->getNumArgs() != 2)
      malformed("'either' takes two operands");
    readSourceChildren(*inner, parent);
    parent.children.end()[-2].commutes = true;
  }
}

Term RecordReader::readSource(const Init *init, StringRef name) {
  const auto *dag = dyn_cast<DagInit>(init);
  if (dag && !dag->getNameStr().empty())
    name = dag->getNameStr();
  Term term;
  // `$name__1` picks one of the results of the op that `$name` binds.
  term.symbol =
      name.empty() || name == "_" ? "#" + utostr(bound.size()) : name.str();
  bound.insert(StringRef(term.symbol).rsplit("__").first);
  if (const Record *constraint = recordOf(init)) {
    if (!constraint->isSubClassOf("Constraint"))
      malformed(constraint->getName() +
                " is no constraint; an op needs parentheses");
    term.code = constantOf(*constraint);
    rule.guards.push_back({testOf(*constraint),
                           term.symbol,
                           {},
                           constraint->isSubClassOf("TypeConstraint")});
  }
  if (!dag)
    return term;

  const Record &head = operatorOf(*dag);
  readSourceChildren(*dag, term);
  if (head.isSubClassOf("Op")) {
    term.op = declarationOf(head);
    checkArguments(term);
    term.kind = term.op->name == "tf.Const" ? Term::Constant : Term::Op;
  } else if (head.getName() == "ConstantLikeMatcher") {
    term.kind = Term::Constant;
  } else if (head.getName() == "variadic") {
    term.kind = Term::Group;
  } else if (head.isSubClassOf("NativeCodeCall")) {
    rule.opaqueCode = textOf(head, "expression");
    term.children.clear();
  } else {
    malformed("a source pattern cannot hold " + head.getName());
  }
  return term;
}

std::string RecordReader::boundName(StringRef name) const {
  if (!bound.contains(name.rsplit("__").first))
    malformed("$" + name + " is not bound; name it in the source pattern");
  return name.str();
}

Term RecordReader::readResult(const Init *init, StringRef name) {
  if (const Record *leaf = recordOf(init)) {
    Snippet code = leaf->isSubClassOf("NativeCodeCall")
                       ? Snippet(textOf(*leaf, "expression").str())
                       : constantOf(*leaf);
    if (code)
      return {.kind = Term::Native, .code = std::move(code)};
    if (name.empty())
      return {.kind = Term::Native, .code = Snippet(leaf->getName().str())};
  }
  if (const auto *text = dyn_cast<StringInit>(init))
    return {.kind = Term::Native, .code = Snippet(text->getValue().str())};
  const auto *dag = dyn_cast<DagInit>(init);
  if (!dag)
    return {Term::Symbol, boundName(name)};

  const Record &head = operatorOf(*dag);
  Term term{Term::Group, dag->getNameStr().str()};
  for (unsigned i = 0; i < dag->getNumArgs(); ++i) {
    const auto *inner = dyn_cast<DagInit>(dag->getArg(i));
    StringRef directive = inner ? operatorOf(*inner).getName() : "";
    if (directive == "returnType")
      term.returnTypes = readResult(inner, "").children;
    else if (directive != "location")
      term.children.push_back(
          readResult(dag->getArg(i), dag->getArgNameStr(i)));
  }
  bound.insert(StringRef(term.symbol).rsplit("__").first);
  if (head.isSubClassOf("Op")) {
    term.kind = Term::Op;
    term.op = declarationOf(head);
    checkArguments(term);
  } else if (head.isSubClassOf("NativeCodeCall")) {
    term.kind = Term::Native;
    term.code = Snippet(textOf(head, "expression").str());
  } else if (!is_contained<StringRef>(
                 {"replaceWithValue", "variadic", "returnType"},
                 head.getName())) {
    malformed("a result pattern cannot hold " + head.getName());
  }
  return term;
}

Guard RecordReader::readGuard(const DagInit &dag) {
  const Record &constraint = operatorOf(dag);
  if (!constraint.isSubClassOf("Constraint"))
    malformed(constraint.getName() + " is no constraint; wrap a predicate in "
                                     "Constraint<...>");
  Guard guard{testOf(constraint),
              dag.getNameStr().str(),
              {},
              constraint.isSubClassOf("TypeConstraint")};
  for (unsigned i = 0; i < dag.getNumArgs(); ++i)
    guard.arguments.push_back(boundName(dag.getArgNameStr(i)));
  if (guard.self.empty() && guard.arguments.size() == 1)
    guard.self = guard.arguments[0];
  return guard;
}

static SmallVector<const DagInit *> dagsOf(const Record &pattern,
                                           StringRef field) {
  SmallVector<const DagInit *> dags;
  if (const auto *list = fieldOf<ListInit>(pattern, field))
    for (const Init *element : *list)
      if (!dags.emplace_back(dyn_cast<DagInit>(element)))
        malformed(field + " has an unset entry; write a pattern there");
  return dags;
}

Rule RecordReader::readRule(const Record &pattern) {
  rule = {pattern.getName().str()};
  bound.clear();
  const auto *source = fieldOf<DagInit>(pattern, "sourcePattern");
  if (!source || !operatorOf(*source).isSubClassOf("Op"))
    malformed("the source pattern must start with an op");
  rule.source = readSource(source, "");
  if (rule.source.kind != Term::Op)
    rule.obstacle = "a rule that rewrites a constant is not modelled";
  for (const DagInit *dag : dagsOf(pattern, "constraints"))
    rule.guards.push_back(readGuard(*dag));
  for (const DagInit *dag : dagsOf(pattern, "resultPatterns"))
    rule.results.push_back(readResult(dag, ""));
  for (const DagInit *dag : dagsOf(pattern, "supplementalPatterns")) {
    Term extra = readResult(dag, "");
    // TensorFlow's helper copies only attributes that no result depends on.
    if (extra.code.callee() != "CopyDeviceAndUnderscoredAttributesAdaptor")
      rule.opaqueCode = extra.code ? extra.code.text() : dag->getAsString();
  }
  return std::move(rule);
}
