#include "remote/online_judge.hpp"

#include <fmt/core.h>

#include <vector>

#include "base/deadline.hpp"

namespace judge {

SubmissionStatus await_verdict(OnlineJudge& judge, const std::string& page, double seconds,
                               Observer& observer, const std::function<void(int)>& sleep_ms) {
  const Deadline deadline(seconds);
  int refusals = 0;
  for (int pause_ms = 250;; pause_ms = std::min(pause_ms + 100, 2000)) {
    SubmissionStatus progress;
    try {
      progress = judge.progress();
      refusals = 0;
    } catch (const Forbidden& refusal) {
      progress = {.text = refusal.what(), .is_hopeless = ++refusals == 3};
    } catch (const Error& temporary) {
      progress.text = temporary.what();
    }
    if (progress.verdict) return progress;
    if (progress.is_hopeless) {
      throw Error("it is submitted, but no verdict can be had: {}; see {}", progress.text, page);
    }
    observer.status(progress.text);
    if (deadline.passed()) {
      throw Error("it is submitted, but no verdict came in {} s ({}); see {}", seconds,
                  progress.text, page);
    }
    sleep_ms(pause_ms);
  }
}

void throw_in_doubt(const std::string& cause, const std::string& where_to_check) {
  throw Error("{}\nThe submission may have arrived all the same, so it is not sent again. Check {}",
              cause, where_to_check);
}

HttpResponse send_once(const std::function<HttpResponse()>& send,
                       const std::string& where_to_check) {
  try {
    HttpResponse response = send();
    if (response.status / 100 == 2 || response.status / 100 == 4) return response;
    throw_in_doubt("the judge " + describe_response(response), where_to_check);
  } catch (const NoResponse& failure) {
    if (failure.maybe_delivered) throw_in_doubt(failure.what(), where_to_check);
    throw Error("{}\nNothing was submitted.", failure.what());
  }
}

std::string plain_text(const std::string& body, std::size_t longest) {
  std::string text;
  bool in_tag = false;
  for (const char c : replace_all(body, "<br", " <br")) {
    in_tag = in_tag || c == '<';
    if (!in_tag) text += c;
    in_tag = in_tag && c != '>';
  }
  // &amp; comes last, so that what it leaves is not read again.
  const std::vector<std::pair<const char*, const char*>> entities{{"&lt;", "<"},    {"&gt;", ">"},
                                                                  {"&quot;", "\""}, {"&#039;", "'"},
                                                                  {"&nbsp;", " "},  {"&amp;", "&"}};
  for (const auto& [entity, character] : entities) text = replace_all(text, entity, character);
  return shortened(text, longest);
}

std::string describe_response(const HttpResponse& response) {
  if (!response.location.empty()) {
    return "redirects to " + response.location + ", which is not followed";
  }
  return fmt::format("answered {}{}", response.status, preceded(": ", plain_text(response.body)));
}

}  // namespace judge
