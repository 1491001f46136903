// What a player-second costs a server that has no game: it wakes 60 or 30 times a second, opens 30
// sealed inputs a player, and seals and sends each player's bytes as 30 datagrams.
#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <thread>

#include <arpa/inet.h>
#include <sodium.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace {

using Clock = std::chrono::steady_clock;

constexpr int players = 64;
constexpr int tick_rate = 60;
constexpr int send_rate = 30;
constexpr std::size_t input_bytes = 48;
constexpr std::size_t max_payload = 1200;
constexpr std::size_t tag_bytes = crypto_aead_chacha20poly1305_ietf_ABYTES;
constexpr auto tick_period = std::chrono::nanoseconds(1'000'000'000 / tick_rate);
constexpr std::array<unsigned char, 32> key{};
constexpr std::array<unsigned char, 12> nonce{};

using Buffer = std::array<unsigned char, max_payload + tag_bytes>;

struct Socket {
  Socket() {
    socklen_t size = sizeof address;
    if (bind(descriptor, name(), size) != 0 || getsockname(descriptor, name(), &size) != 0)
      std::abort();
  }
  sockaddr* name() { return reinterpret_cast<sockaddr*>(&address); }

  int descriptor = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0);
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
};

void seal(Buffer& out, const Buffer& plain, std::size_t size) {
  crypto_aead_chacha20poly1305_ietf_encrypt(out.data(), nullptr, plain.data(), size, nullptr, 0,
                                            nullptr, nonce.data(), key.data());
}

bool unseal(Buffer& out, const Buffer& sealed, std::size_t size) {
  return crypto_aead_chacha20poly1305_ietf_decrypt(out.data(), nullptr, nullptr, sealed.data(),
                                                   size, nullptr, 0, nonce.data(), key.data()) == 0;
}

struct Floor {
  // The players poll on a timer, so the server never pays to wake them.
  void play(int ticks) {
    seal(wire[0], plain, input_bytes);
    for (int tick = 0; tick < ticks; tick += tick_rate / send_rate) {
      std::this_thread::sleep_until(start + tick * tick_period + tick_period / 2);
      for (const Socket& player : clients) {
        while (recv(player.descriptor, plain.data(), plain.size(), 0) > 0) {
        }
        sendto(player.descriptor, wire[0].data(), input_bytes + tag_bytes, 0, server.name(),
               sizeof server.address);
      }
    }
  }

  void serve(int ticks, int ticks_a_waking, std::size_t payload) {
    std::array<sockaddr_in, players> senders{};
    for (int tick = 0; tick < ticks; tick += ticks_a_waking) {
      std::this_thread::sleep_until(start + tick * tick_period);
      for (int at = 0; at < players; ++at) prepare(at, senders[at], sizeof(Buffer));
      const int received = recvmmsg(server.descriptor, batch.data(), players, 0, nullptr);
      for (int at = 0; at < received; ++at)
        opened += unseal(plain, wire[at], batch[at].msg_len) ? 1 : 0;
      if (tick % (tick_rate / send_rate) != 0) continue;
      for (int at = 0; at < players; ++at) {
        seal(wire[at], plain, payload);
        prepare(at, clients[at].address, payload + tag_bytes);
      }
      sent += sendmmsg(server.descriptor, batch.data(), players, 0);
    }
  }

  void prepare(int at, sockaddr_in& name, std::size_t length) {
    pieces[at] = {wire[at].data(), length};
    batch[at] = {{&name, sizeof name, &pieces[at], 1, nullptr, 0, 0}, 0};
  }

  Socket server;
  std::array<Socket, players> clients;
  Clock::time_point start = Clock::now() + std::chrono::milliseconds(100);
  Buffer plain{};
  std::array<Buffer, players> wire{};
  std::array<iovec, players> pieces{};
  std::array<mmsghdr, players> batch{};
  double opened = 0;
  double sent = 0;
};

}  // namespace

int main(int argc, char** argv) {
  const auto argument = [&](int at) {
    return argc == 4 ? static_cast<int>(std::strtol(argv[at], nullptr, 10)) : 0;
  };
  const int bytes = argument(1);
  const int seconds = argument(2);
  const int wakings = argument(3);
  if (bytes < send_rate || bytes > 36'000 || seconds < 1 || seconds > 600 ||
      (wakings != tick_rate && wakings != send_rate) || sodium_init() < 0) {
    std::fputs("usage: network_floor BYTES_A_CLIENT_SECOND (30 to 36000) SECONDS 60|30\n", stderr);
    return 2;
  }
  Floor floor;
  if (fork() == 0) {
    floor.play(seconds * tick_rate);
    return 0;
  }
  const std::clock_t before = std::clock();
  floor.serve(seconds * tick_rate, tick_rate / wakings, bytes / send_rate);
  const double microseconds = 1e6 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
  wait(nullptr);
  const double player_seconds = players * seconds;
  std::printf(R"({"cpu_us_per_player_second": %.1f, "sent": %.2f, "received": %.2f})"
              "\n",
              microseconds / player_seconds, floor.sent / player_seconds,
              floor.opened / player_seconds);
}
