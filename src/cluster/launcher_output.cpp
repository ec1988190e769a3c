#include "cluster/launcher_output.h"

#include <fmt/format.h>

#include <memory>

#include "cluster/labels.h"
#include "cluster/object_end.h"
#include "util/limits.h"

namespace gpudeps {
namespace {

/// What one rank wrote. Each `{` may start a report. Where it does not, the search goes on just after it, since an
/// object that was cut off swallows the start of what follows. Places count from the first byte that was added.
class RankOutput {
 public:
  explicit RankOutput(const ReportSink& sink) : sink_(sink) {}

  void add(std::string_view piece, uint64_t line) {
    lines_[end()] = line;
    text_ += piece;
    scan("");
  }

  /// With a `problem`, an object that is still open is given up for it.
  void scan(const std::string& problem) {
    while ((next_ = std::min(text_.find('{', next_ - start_), text_.size()) + start_) < end()) {
      const ObjectEnd::State state = object_.follow(between(next_, end()));
      if (state == ObjectEnd::State::open && problem.empty()) break;
      if (state == ObjectEnd::State::closed) {
        parse();
      } else if (state == ObjectEnd::State::too_deep) {
        give_up({fmt::format("the report is past the limit of {} levels of nesting", limits::report_depth)});
      } else {
        give_up({state == ObjectEnd::State::open ? problem : "the report is garbled or cut off"});
      }
      object_ = {};
    }
    pass_over();
    text_.erase(0, next_ - start_);
    start_ = next_;
    lines_.erase(lines_.begin(), std::prev(lines_.upper_bound(start_)));
  }

  size_t open_bytes() const { return text_.size(); }

 private:
  size_t end() const { return start_ + text_.size(); }
  std::string_view between(size_t from, size_t to) const {
    return std::string_view(text_).substr(from - start_, to - from);
  }
  uint64_t line_at(size_t place) const { return std::prev(lines_.upper_bound(place))->second; }

  void parse() {
    const std::string_view text = between(next_, next_ + object_.length());
    ParsedReport parsed = parse_report(text);
    if (const auto* invalid = std::get_if<InvalidJson>(&parsed)) {
      give_up(invalid->damage);
    } else if (std::holds_alternative<NoReport>(parsed)) {
      // Another program's object may have a report inside.
      next_ += has(text, "schema") ? 1 : text.size();
    } else {
      pass_over();
      if (auto* report = std::get_if<NodeReport>(&parsed)) sink_.report(std::move(*report));
      if (const auto* damage = std::get_if<Damage>(&parsed)) sink_.damage(line_at(next_), *damage);
      judged_ = next_ += text.size();
    }
  }

  /// Whether the object was a report is judged later, without the whole reports that it has swallowed.
  void give_up(const Damage& damage) {
    if (next_ + object_.length() > broken_.end) {
      pass_over();
      broken_ = {next_ + object_.length(), line_at(next_), damage};
    }
    ++next_;
  }

  /// Leaves behind the text before `next_`, in which no report could be read.
  void pass_over() {
    const size_t broken_end = std::clamp(broken_.end, judged_, next_);
    if (is_broken_report(between(judged_, broken_end))) {
      sink_.damage(broken_.line, broken_.damage);
      judged_ = broken_end;
    }
    if (const auto damage = damage_in(between(judged_, next_))) sink_.damage(line_at(next_ - 1), *damage);
    judged_ = next_;
  }

  struct BrokenObject {
    size_t end = 0;
    uint64_t line = 0;
    Damage damage;
  };

  const ReportSink& sink_;
  std::string text_;
  /// The places of `text_`, of the first byte that is neither read nor passed over, and of `object_`.
  size_t start_ = 0;
  size_t judged_ = 0;
  size_t next_ = 0;
  /// By the place of each piece.
  std::map<size_t, uint64_t> lines_;
  ObjectEnd object_;
  BrokenObject broken_;
};

class Ranks {
 public:
  explicit Ranks(const ReportSink& sink) : sink_(sink) {}

  void read_line(std::string_view line, uint64_t number) {
    split_labels(
        line, [&](const std::string& label) { return open_.contains(label); },
        [&](const Labelled& piece) { read_piece(piece, number); });
  }

  /// More of a line that was too long to be read at once.
  void continue_line(std::string_view text, uint64_t number) { read_line(last_label_ + std::string(text), number); }

  void finish() {
    for (auto& [label, rank] : open_) rank.scan("the report is cut off");
  }

 private:
  void read_piece(const Labelled& piece, uint64_t line) {
    last_label_ = piece.label;
    RankOutput& rank = open_.try_emplace(piece.label, sink_).first->second;
    open_bytes_ -= rank.open_bytes();
    rank.add(piece.text, line);
    if (rank.open_bytes() > limits::report_bytes)
      rank.scan(fmt::format("the report is past the limit of {} bytes", limits::report_bytes));
    if (open_bytes_ + rank.open_bytes() > limits::text_file_bytes)
      rank.scan(fmt::format("the unfinished reports are past the limit of {} bytes", limits::text_file_bytes));
    open_bytes_ += rank.open_bytes();
    if (rank.open_bytes() == 0) open_.erase(piece.label);
  }

  const ReportSink& sink_;
  /// Those that are in the middle of an object, by their label.
  std::map<std::string, RankOutput> open_;
  uint64_t open_bytes_ = 0;
  std::string last_label_;
};

}  // namespace

void read_reports(std::istream& input, const ReportSink& sink) {
  Ranks ranks(sink);
  const std::unique_ptr buffer = std::make_unique_for_overwrite<char[]>(limits::report_bytes + 1);
  uint64_t number = 0;
  bool is_new_line = true;
  while (input.peek() != std::istream::traits_type::eof()) {
    input.getline(buffer.get(), limits::report_bytes + 1);
    std::string_view text(buffer.get(), static_cast<size_t>(input.gcount()) - (input.good() ? 1 : 0));
    while (text.ends_with('\r')) text.remove_suffix(1);
    if (is_new_line) {
      ranks.read_line(without_bom(text), ++number);
    } else {
      ranks.continue_line(text, number);
    }
    // A full buffer shows as a failure.
    is_new_line = !input.fail();
    input.clear(input.rdstate() & ~std::ios::failbit);
  }
  ranks.finish();
}

}  // namespace gpudeps
