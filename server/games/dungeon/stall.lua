-- Sells its ware to a player who stands on it and presses `use`. The map sets its properties.

---@class Stall: Entity
local Stall = { properties = { ware = "bomb", price = 1 } }

-- Each returns whether the player has got it.
local wares = {
  bomb = function(player)
    player.bombs = player.bombs + 1
    return true
  end,
  shotgun = function(player) return player:give_weapon("shotgun") end,
  turret = function(player) return pool.take("turret", player) ~= nil end,
}

function Stall:on_spawn()
  self.label = string.format("%s, %d gold", self.ware, self.price)
  self.customers = {}
  events.on("input:press", function(player, button)
    if button ~= "use" or not self.customers[player] then return end
    if player.gold < self.price then return player:send("say", "Not enough gold") end
    if wares[self.ware](player) then player.gold = player.gold - self.price end
  end)
end

function Stall:on_enter(player) self.customers[player] = true end

function Stall:on_exit(player) self.customers[player] = nil end

return Stall
