#pragma once

#include "remote/kattisrc.hpp"
#include "remote/online_judge.hpp"

namespace judge {

class Kattis : public OnlineJudge {
 public:
  Kattis(KattisAccount account, Entry entry, HttpClient::Options options);

  std::string plan() override;
  std::string submit() override;
  SubmissionStatus progress() override;

 private:
  void log_in();
  HttpResponse without_secrets(HttpResponse response) const;
  [[noreturn]] void throw_refusal(const HttpResponse& response) const;

  KattisAccount account_;
  Entry entry_;
  HttpClient http_;
  std::string page_;
};

}  // namespace judge
