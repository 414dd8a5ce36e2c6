#include "experiments/sevens/strategies/python_forms.hpp"

#include <nlohmann/json.hpp>

namespace playout {

// NOLINTBEGIN(modernize-avoid-c-arrays): the library's macros
NLOHMANN_JSON_SERIALIZE_ENUM(PythonForm, {{PythonForm::kEntry, "entry"},
                                          {PythonForm::kRanking, "ranking"},
                                          {PythonForm::kScorer, "scorer"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Parameter::Type, {{Parameter::Type::kNumber, "number"},
                                               {Parameter::Type::kWhole, "whole"},
                                               {Parameter::Type::kSwitch, "switch"},
                                               {Parameter::Type::kText, "text"},
                                               {Parameter::Type::kAny, "any"}})
// NOLINTEND(modernize-avoid-c-arrays)

PythonInspector::PythonInspector(const PythonFunction& function, sevens::Rules rules,
                                 BotOptions options)
    : bot_({.source = function, .parameters = BotProgram::kAnswersRequests}, std::move(options)),
      rules_(rules) {}

PythonAnswer PythonInspector::describe() {
  PythonAnswer answer;
  const std::string text = request(R"({"type":"describe"})", answer);
  if (answer.fault) return answer;
  PythonAnswer described = read_description(text);
  described.printed = answer.printed;
  return described;
}

PythonAnswer read_description(const std::string& json) {
  PythonAnswer answer;
  const auto described = nlohmann::json::parse(json);
  answer.form = described.at("form");
  for (const nlohmann::json& parameter : described.at("parameters")) {
    answer.parameters.push_back(
        {parameter.at("name"), parameter.at("type"), parameter.at("default")});
  }
  return answer;
}

PythonAnswer PythonInspector::tabulate(const ParameterValues& values) {
  PythonAnswer answer;
  const std::string text =
      request(nlohmann::json{{"type", "tabulate"}, {"parameters", to_json(values)}}.dump(), answer);
  if (answer.fault) return answer;
  const std::vector<std::uint16_t> ranks = nlohmann::json::parse(text);
  if (ranks.size() != sevens::Ranking::kPatterns) {
    answer.fault = {FaultKind::kProtocol, "sent a table of the wrong size"};
  } else {
    answer.ranking = std::make_shared<const sevens::Ranking>(ranks);
  }
  return answer;
}

std::string PythonInspector::request(const std::string& line, PythonAnswer& answer) {
  std::string text;
  try {
    if (!process_) {
      process_.emplace(bot_, rules_, 0, [this](std::string_view printed) {
        if (printed_.size() < bot_.options().log_bytes) printed_ += printed;
      });
    }
    text = process_->request(line + "\n", true);
  } catch (const BotFault& error) {
    process_.reset();
    answer.fault = error.fault();
  }
  answer.printed = std::exchange(printed_, "");
  return text;
}

}  // namespace playout
