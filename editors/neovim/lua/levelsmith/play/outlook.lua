-- Asks whether a run can still be won, and words the answer. This is a request of its own, so that
-- a slow search never holds up a move.
local inputs = require("levelsmith.play.inputs")
local sentence = require("levelsmith.sentence")

local M = {}

local GROUPS = { solved = "LevelsmithWon", unsolvable = "LevelsmithLost" }

---@param run levelsmith.Run
---@param wants_hint? boolean
---@param show fun(note: string, group: string?)
---@return fun() cancel
function M.ask(run, wants_hint, show)
  show("Solving…", "LevelsmithNote")
  return run.level:request("play", { keys = run.keys, solve = true }, function(state, error_message)
    local outlook = state and state.outlook
    if not outlook then
      return show(error_message or "The server has no outlook.", "LevelsmithLost")
    end
    local first = wants_hint and outlook.status == "solved" and inputs.ALL[outlook.moves:sub(1, 1)]
    local hint = first and ("Hint: %s. "):format(first.name) or ""
    show(hint .. sentence(outlook.text), GROUPS[outlook.status])
  end)
end

return M
