#include "packages/statement_reach.h"

#include <map>

#include "packages/platform_tests.h"
#include "packages/statements.h"

namespace gpudeps {
namespace {

/// Python's own limit.
constexpr int deepest_block = 100;

using Block = std::span<const Statement>;

/// A statement, and all that is indented below it.
struct Clause {
  const std::string& head;
  Block body;

  std::string_view keyword() const { return std::string_view(head).substr(0, head.find_first_of(" \t(:*\"'")); }
  /// What stands between the keyword and the colon.
  std::string_view subject() const {
    return std::string_view(head).substr(keyword().size(), head.size() - keyword().size() - 1);
  }
};

std::vector<Clause> clauses_of(Block block) {
  std::vector<Clause> clauses;
  while (!block.empty()) {
    size_t end = 1;
    while (end < block.size() && block[end].indent > block.front().indent) ++end;
    clauses.push_back({block.front().text, block.subspan(1, end - 1)});
    block = block.subspan(end);
  }
  return clauses;
}

/// Whether one of these exceptions is what a library that cannot load raises. ModuleNotFoundError is not.
Truth names_a_load_failure(std::string_view exceptions) {
  const Strings names = words(exceptions.substr(0, exceptions.find(" as ")), " \t(),*\\");
  const Strings catching{"ImportError", "OSError", "Exception", "BaseException"};
  Truth truth = truth_of(names.empty());
  for (const std::string& name : names) {
    // A package may turn the failure into a RuntimeError, and a variable may hold anything.
    const bool is_another = name != "RuntimeError" && (name.ends_with("Error") || name == "KeyboardInterrupt");
    if (contains(catching, name)) truth = Truth::yes;
    if (!is_another) truth = std::max(truth, Truth::maybe);
  }
  return truth;
}

bool gives_up(const Clause& clause) { return clause.keyword() == "raise" || clause.keyword() == "sys.exit"; }

/// Whether the module goes on after a load has failed. `rest` is what follows a `try`.
Truth handlers_swallow(std::span<const Clause> rest) {
  Truth truth = Truth::no;
  for (const Clause& handler : rest) {
    if (handler.keyword() != "except") break;
    const Truth catches = names_a_load_failure(handler.subject());
    const bool may_raise = std::ranges::any_of(handler.body, [](const Statement& one) { return gives_up({one.text}); });
    if (std::ranges::none_of(clauses_of(handler.body), gives_up))
      truth = std::max(truth, std::min(catches, may_raise ? Truth::maybe : Truth::yes));
    // An import raises ImportError, which a handler of OSError passes on to the next.
    if (catches == Truth::yes && !trim(handler.subject()).starts_with("OSError")) break;
  }
  return truth;
}

struct ModuleRun {
  void run(Block block, Reach reach, int depth) {
    const std::vector<Clause> clauses = clauses_of(block);
    Truth comes_to_else = Truth::maybe;
    for (size_t index = 0; index < clauses.size() && depth < deepest_block; ++index) {
      if (clauses[index].head.ends_with(':')) {
        const Truth counts = body_counts(std::span(clauses).subspan(index), comes_to_else);
        const Reach inner = counts == Truth::maybe ? Reach::unknown : Reach::guarded;
        run(clauses[index].body, counts == Truth::yes ? reach : std::max(reach, inner), depth + 1);
      } else {
        note_flag(clauses[index].head, reach);
        visit(clauses[index].head, reach);
      }
    }
  }

  /// Whether the body of the first clause runs, and its failure is not caught.
  Truth body_counts(std::span<const Clause> clauses, Truth& comes_to_else) const {
    const Clause& clause = clauses.front();
    const std::string_view keyword = clause.keyword();
    if (keyword == "if" || keyword == "elif") {
      const Truth is_tested = keyword == "if" ? Truth::yes : comes_to_else;
      const Truth holds = test(clause.subject());
      comes_to_else = std::min(is_tested, opposite(holds));
      return std::min(is_tested, holds);
    }
    if (keyword == "else") return comes_to_else;
    if (keyword == "except") return Truth::maybe;
    comes_to_else = Truth::maybe;
    if (keyword == "try") {
      const Truth counts = opposite(handlers_swallow(clauses.subspan(1)));
      comes_to_else = std::max(counts, Truth::maybe);
      return counts;
    }
    constexpr std::string_view guard = "suppress(";
    if (const size_t at = clause.subject().find(guard); keyword == "with" && at != std::string_view::npos)
      return opposite(names_a_load_failure(clause.subject().substr(at + guard.size())));
    return keyword == "with" || keyword == "class" || keyword == "finally" ? Truth::yes : Truth::maybe;
  }

  Truth test(std::string_view condition) const {
    return evaluate_condition(condition, [&](const Relation& relation) {
      const std::string_view name = relation.left.size() == 1 ? relation.left[0] : "";
      if (name == "__name__" && relation.sign == "==" && relation.right.size() == 1 &&
          string_in(relation.right[0]) == "__main__") {
        return truth_of(is_script);
      }
      const auto flag = relation.sign.empty() ? flags.find(name) : flags.end();
      return flag == flags.end() ? decide_platform_test(relation, platform) : flag->second;
    });
  }

  /// Such as IS_LINUX = sys.platform == "linux".
  void note_flag(std::string_view statement, Reach reach) {
    const size_t equals = statement.find('=');
    if (equals == std::string_view::npos) return;
    const std::string name(trim(statement.substr(0, equals)));
    const bool may_be_a_test = has(statement, "platform") || has(statement, "sys.") || has(statement, "os.name");
    if (may_be_a_test && reach == Reach::always) {
      flags.insert_or_assign(name, test(statement.substr(equals + 1)));
    } else {
      flags.erase(name);
    }
  }

  const PythonPlatform& platform;
  bool is_script;
  const std::function<void(const std::string&, Reach)>& visit;
  std::map<std::string, Truth, std::less<>> flags;
};

}  // namespace

void for_each_statement(std::string_view source, const PythonPlatform& platform, bool is_script,
                        const std::function<void(const std::string&, Reach)>& visit) {
  ModuleRun{platform, is_script, visit}.run(statements_in(source), Reach::always, 0);
}

}  // namespace gpudeps
