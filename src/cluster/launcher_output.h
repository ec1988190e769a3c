#pragma once

#include <functional>
#include <istream>

#include "cluster/report.h"

namespace gpudeps {

struct ReportSink {
  std::function<void(NodeReport)> report;
  /// Gets the number of the line where a report that cannot be read starts.
  std::function<void(uint64_t line, const Damage&)> damage;
};

/// Reads any number of reports from a launcher's output. Labels are taken off, a report that was spread over lines is
/// put together again, and all other output is passed over.
void read_reports(std::istream& input, const ReportSink& sink);

}  // namespace gpudeps
