#pragma once

#include <sys/socket.h>

#include <array>
#include <cstring>
#include <span>

namespace judge::supervisor {

using StreamNumbers = std::array<int, 3>;  // Standard input, output and error.

// A packet that carries the three streams, as sendmsg and recvmsg want it.
class Envelope {
 public:
  explicit Envelope(std::span<char> packet) : data_{packet.data(), packet.size()} {}
  Envelope(const Envelope&) = delete;
  Envelope& operator=(const Envelope&) = delete;

  msghdr* message() { return &message_; }

  bool send(int socket, const StreamNumbers& streams) {
    cmsghdr* header = CMSG_FIRSTHDR(&message_);
    header->cmsg_len = CMSG_LEN(sizeof streams);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(header), streams.data(), sizeof streams);
    return sendmsg(socket, &message_, MSG_NOSIGNAL) >= 0;
  }

  // Those that came with a packet that was received, or else three times -1.
  StreamNumbers streams() {
    StreamNumbers numbers{-1, -1, -1};
    if (const cmsghdr* header = CMSG_FIRSTHDR(&message_)) {
      std::memcpy(numbers.data(), CMSG_DATA(header), sizeof numbers);
    }
    return numbers;
  }

 private:
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(StreamNumbers))> control_{};
  iovec data_;
  msghdr message_{.msg_iov = &data_,
                  .msg_iovlen = 1,
                  .msg_control = control_.data(),
                  .msg_controllen = control_.size()};
};

}  // namespace judge::supervisor
