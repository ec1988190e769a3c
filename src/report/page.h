#pragma once

#include "cluster/comparison.h"
#include "report/answers.h"
#include "report/html.h"

/// The pages of `--html`. Each is one file of HTML and CSS, with no script and no request to anywhere.
namespace gpudeps {

Html cluster_page(const Comparison& comparison, const Diagnosis& diagnosis);

Html doctor_page(const std::string& host, const std::vector<Launch>& launches, const Diagnosis& diagnosis);

constexpr std::string_view doctype = "<!doctype html>\n";
/// It keeps a page small enough to attach to a ticket.
constexpr size_t most_cards = 200;

template <class T>
std::span<const T> first_of(const std::vector<T>& all, size_t most) {
  return std::span(all).first(std::min(all.size(), most));
}

/// The frame of both: a heading with the summary and the verdicts, then `body`.
Html page(const std::string& title, const Diagnosis& diagnosis, const Html& body);
Html findings_section(const std::vector<Finding>& findings);

}  // namespace gpudeps
