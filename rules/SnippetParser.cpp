// Parses the part of C++ in which ODS writes predicates and builder calls.

#include "rules/Snippet.h"

#include "llvm/ADT/StringExtras.h"

using namespace assay::rules;
using llvm::StringRef;

namespace {

struct NotUnderstood {};

class Parser {
public:
  explicit Parser(StringRef text) : rest(text) {}

  Syntax whole();

private:
  bool eat(StringRef token);
  void expect(StringRef token);
  StringRef word();
  Syntax expression(size_t level = 0);
  Syntax postfixed();
  Syntax primary();
  Syntax parenthesized();
  Syntax number();
  Syntax lambda();
  /// A name, and the call that may follow. `node` holds a method's object.
  Syntax named(Syntax node);
  void appendUntil(StringRef closer, Syntax &node);

  StringRef rest;
};

} // namespace

bool Parser::eat(StringRef token) {
  rest = rest.ltrim();
  return !(token == "|" && rest.starts_with("||")) && rest.consume_front(token);
}

void Parser::expect(StringRef token) {
  if (!eat(token))
    throw NotUnderstood();
}

StringRef Parser::word() {
  StringRef found = rest.ltrim().take_while(
      [](char c) { return llvm::isAlnum(c) || c == '_' || c == '$'; });
  if (found.empty())
    throw NotUnderstood();
  expect(found);
  return found;
}

Syntax Parser::whole() {
  try {
    Syntax node = expression();
    return rest.trim().empty() ? node : Syntax();
  } catch (NotUnderstood) {
    return {};
  }
}

Syntax Parser::expression(size_t level) {
  static const std::vector<std::vector<StringRef>> levels = {
      {"||"}, {"&&"}, {"|"}, {"==", "!="}, {"<=", ">=", "<", ">"}};
  if (level == levels.size())
    return postfixed();
  Syntax left = expression(level + 1);
  for (;;) {
    auto found = llvm::find_if(levels[level],
                               [&](StringRef token) { return eat(token); });
    if (found == levels[level].end())
      return left;
    Syntax joined{Syntax::Operator, found->str()};
    joined.operands.push_back(std::move(left));
    joined.operands.push_back(expression(level + 1));
    left = std::move(joined);
  }
}

Syntax Parser::postfixed() {
  if (eat("!"))
    return {Syntax::Operator, "!", {postfixed()}};
  Syntax node = primary();
  for (;;) {
    if (eat(".") || eat("->")) {
      // The builder's methods need no object.
      Syntax method;
      if (node.kind != Syntax::Name || node.name != "$_builder")
        method.operands.push_back(std::move(node));
      node = named(std::move(method));
    } else if (eat("[")) {
      node = {Syntax::Call, "[]", {std::move(node)}};
      appendUntil("]", node);
    } else if (node.kind == Syntax::Lambda && eat("(")) {
      node = {Syntax::Apply, "", {std::move(node)}};
      appendUntil(")", node);
    } else {
      return node;
    }
  }
}

void Parser::appendUntil(StringRef closer, Syntax &node) {
  if (eat(closer))
    return;
  do
    node.operands.push_back(expression());
  while (eat(","));
  expect(closer);
}

Syntax Parser::primary() {
  if (eat("("))
    return parenthesized();
  if (eat("["))
    return lambda();
  if (eat("{")) {
    Syntax list{Syntax::List};
    appendUntil("}", list);
    return list;
  }
  if (eat("\"")) {
    StringRef text =
        rest.take_until([](char c) { return c == '"' || c == '\\'; });
    rest = rest.drop_front(text.size());
    expect("\"");
    return {.kind = Syntax::Literal, .literal = text.str()};
  }
  if (!rest.empty() && (llvm::isDigit(rest[0]) || rest[0] == '-'))
    return number();
  return named({});
}

/// What is not understood in here leaves the text around it readable.
Syntax Parser::parenthesized() {
  size_t end = 0;
  bool quoted = false;
  for (int depth = 1; depth > 0; ++end) {
    if (end >= rest.size() || rest[end] == '\'')
      throw NotUnderstood();
    char c = rest[end];
    end += c == '\\';
    quoted ^= c == '"';
    if (!quoted)
      depth += (c == '(') - (c == ')');
  }
  Syntax inner = Parser(rest.take_front(end - 1)).whole();
  rest = rest.drop_front(end);
  return inner;
}

Syntax Parser::number() {
  size_t length = 1;
  while (length < rest.size() &&
         (llvm::isAlnum(rest[length]) || rest[length] == '.' ||
          (rest[length] == '-' && rest[length - 1] == 'e')))
    ++length;
  StringRef text = rest.take_front(length);
  rest = rest.drop_front(length);
  if (int64_t whole; !text.getAsInteger(0, whole))
    return {.kind = Syntax::Literal, .literal = whole};
  bool isFloat = text.consume_back("f");
  double real;
  if (!llvm::to_float(text, real))
    throw NotUnderstood();
  return {.kind = Syntax::Literal, .literal = isFloat ? float(real) : real};
}

Syntax Parser::lambda() {
  eat("&");
  expect("]");
  expect("(");
  Syntax node{Syntax::Lambda};
  while (!eat(")")) {
    eat("::");
    node.name = word();
  }
  expect("{");
  expect("return");
  node.operands.push_back(expression());
  expect(";");
  expect("}");
  return node;
}

Syntax Parser::named(Syntax node) {
  eat("::");
  node.name = word();
  while (eat("::")) {
    StringRef last = word();
    node.name = last == "get" ? node.name + "::get" : last.str();
  }
  if (node.name == "true" || node.name == "false")
    return {.kind = Syntax::Literal, .literal = int64_t(node.name == "true")};
  if (llvm::is_contained<StringRef>({"isa", "cast"}, node.name) && eat("<")) {
    auto [list, after] = rest.split('>');
    for (StringRef type : llvm::split(list, ','))
      node.templateArguments.push_back(type.trim().str());
    rest = after;
  }
  if (!eat("("))
    return node.operands.empty() ? Syntax{Syntax::Name, node.name} : Syntax();
  node.kind = Syntax::Call;
  appendUntil(")", node);
  return node;
}

Syntax assay::rules::parseSnippet(StringRef text) {
  return Parser(text).whole();
}
