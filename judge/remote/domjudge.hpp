#pragma once

#include <nlohmann/json_fwd.hpp>

#include "remote/online_judge.hpp"

namespace judge {

class Domjudge : public OnlineJudge {
 public:
  Domjudge(std::string base_url, Entry entry, HttpClient::Options options);

  std::string plan() override;
  std::string submit() override;
  SubmissionStatus progress() override;

 private:
  nlohmann::json get_list(const std::string& url);
  bool has_ended(const nlohmann::json& contest);
  [[noreturn]] void throw_refusal(const HttpResponse& response) const;

  std::string base_url_;
  Entry entry_;
  HttpClient http_;
  std::string contest_url_;
  std::vector<FormField> fields_;
  std::string submission_id_;
  std::string end_time_;
  bool is_too_late_ = false;  // DOMjudge shows a team no judgement of such a submission.
};

}  // namespace judge
