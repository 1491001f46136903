#include "server/cli/keys.hpp"

#include <iostream>

#include <fcntl.h>
#include <unistd.h>

#include "protocol/platform/process.hpp"
#include "protocol/platform/secret_file.hpp"
#include "server/host/threads/clock.hpp"

namespace volley::cli {

void make_key(const std::string& file) {
  const std::string line = link::to_hex(link::random_key()) + "\n";
  if (file.empty()) {
    std::cout << line;
    return;
  }
  const int out = open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (out < 0 || write(out, line.data(), line.size()) != std::ssize(line) || close(out) != 0) {
    throw platform::UsageError("keygen: cannot make " + file + ": " +
                               std::generic_category().message(errno));
  }
}

void make_token(const Options& options) {
  if (options.key_file.empty()) {
    throw platform::UsageError("token: give the server's key with --key-file FILE");
  }
  if (options.public_addresses.size() > 1) {
    throw platform::UsageError("token: give one --public-address, that of the room's worker");
  }
  link::Address server = options.bind;
  server.port = options.port;
  server = options.public_addresses.empty() ? as_reached(server) : options.public_addresses[0];
  link::Ticket ticket = options.ticket;
  if (ticket.player.empty()) ticket.player = link::to_hex(link::random_bytes<16>());

  const std::uint64_t now = host::real_time().unix_seconds;
  const link::ConnectToken token = link::seal_token(
      link::new_private_token(server, link::write_ticket(ticket)),
      platform::read_token_key(options.key_file), now, now + link::token_lifetime_seconds);
  std::cout << link::to_base64(link::write_token(token)) << '\n';
}

}  // namespace volley::cli
