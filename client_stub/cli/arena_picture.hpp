// Draws a replica in text: bullets as dots, players as capitals, enemies in lower case.
#pragma once

#include "client_stub/cli/terminal.hpp"
#include "client_stub/library/screen.hpp"

namespace volley::client {

/// The letter that stands for a seat, in the picture and in the pool table.
[[nodiscard]] std::string seat_letter(int seat);

/// The largest framed picture of the whole arena that fits the space.
[[nodiscard]] std::string arena_picture(const Replica& replica, const Screen& screen,
                                        TerminalSize space);

}  // namespace volley::client
