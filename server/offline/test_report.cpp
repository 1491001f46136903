#include "server/offline/test_report.hpp"

#include <sstream>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <pugixml.hpp>

namespace volley::offline {
namespace {

std::string details_of(const TestOutcome& outcome) {
  std::string text = outcome.failure.value_or("");
  for (const std::string& line : outcome.printed) text += "\nprinted: " + line;
  if (!outcome.replay.empty()) text += "\nreplay: " + outcome.replay.string();
  return text;
}

}  // namespace

std::string as_text(const TestOutcome& outcome) {
  std::string line =
      fmt::format("{}  {}  {}\n", outcome.failure ? "FAIL" : "ok  ", outcome.place, outcome.name);
  if (!outcome.failure) return line;
  return line + "      " + boost::replace_all_copy(details_of(outcome), "\n", "\n      ") + "\n";
}

std::string as_junit(const std::string& game, std::span<const TestOutcome> outcomes) {
  pugi::xml_document document;
  pugi::xml_node suite = document.append_child("testsuites").append_child("testsuite");
  suite.append_attribute("name") = game.c_str();
  suite.append_attribute("tests") = outcomes.size();
  suite.append_attribute("failures") = std::ranges::count_if(
      outcomes, [](const TestOutcome& one) { return one.failure.has_value(); });
  for (const TestOutcome& outcome : outcomes) {
    pugi::xml_node test = suite.append_child("testcase");
    test.append_attribute("name") = outcome.name.c_str();
    test.append_attribute("classname") = outcome.file.c_str();
    test.append_attribute("file") = outcome.file.c_str();
    test.append_attribute("line") = outcome.place.substr(outcome.place.rfind(':') + 1).c_str();
    test.append_attribute("time") = fmt::format("{:.3f}", outcome.real_time.count()).c_str();
    if (!outcome.failure) continue;
    pugi::xml_node failure = test.append_child("failure");
    failure.append_attribute("message") =
        outcome.failure->substr(0, outcome.failure->find('\n')).c_str();
    failure.text() = details_of(outcome).c_str();
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace volley::offline
