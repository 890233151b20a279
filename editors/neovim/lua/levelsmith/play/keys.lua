-- Maps the play window's keys. Each is handed to the session, since what it means depends on
-- whether the keys before it open the debugger.
local RouteStepper = require("levelsmith.route_stepper")
local Session = require("levelsmith.play.session")
local debugger_keys = require("levelsmith.debugger.keys")
local inputs = require("levelsmith.play.inputs")

local M = {}

---@param float levelsmith.Float
---@param session levelsmith.Session
function M.map(float, session)
  ---@param keys string[]
  ---@param description string
  ---@param input? levelsmith.PlayInput
  local function map(keys, description, input)
    for _, key in ipairs(keys) do
      float:map({ key }, description, function()
        session:press({ key = key, count = vim.v.count1, input = input })
      end)
    end
  end
  ---@param key string
  ---@param description string
  ---@param change fun(stepper: levelsmith.RouteStepper, count: integer)
  ---@param direction integer
  local function map_route_key(key, description, change, direction)
    map({ key }, description, function(_, count)
      local played = #session.stepper:keys()
      change(session.stepper, direction * count)
      session:follow_stepper(played)
    end)
  end

  map(debugger_keys.all(), "Debug the rules (:help levelsmith-debugger)")
  float:map({ "<Esc>" }, "Leave the debugger, or else close", function()
    if session.debugger:is_open() then
      session:press({ key = "<Esc>", count = 1 })
    else
      float:close()
    end
  end)
  for letter, input in pairs(inputs.ALL) do
    map(input.keys, input.name, letter)
  end
  map({ "w" }, "Say after each move whether the level can be won", Session.toggle_checks)
  map({ "?" }, "Show the next move of a solution", Session.hint)
  map({ "s" }, "Save a win as the solution", Session.save)
  if session.stepper then
    map_route_key("n", "Make the route's next move", RouteStepper.step, 1)
    map_route_key("p", "Take the route's last move back", RouteStepper.step, -1)
    map_route_key("]", "Show the next route", RouteStepper.switch, 1)
    map_route_key("[", "Show the previous route", RouteStepper.switch, -1)
  else
    map({ "p" }, "Pause or resume a real-time game", Session.toggle_pause)
  end
end

return M
