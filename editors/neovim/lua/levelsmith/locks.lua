-- Locks cells against suggestions, and unlocks them.
local selection = require("levelsmith.selection")
local server = require("levelsmith.server")

local M = {}

--- Returns the subcommand for the selected cells, or else the one under the cursor.
---@param action "lock"|"unlock"
---@return fun(_: string?, lines: integer[]?)
local function subcommand(action)
  return function(_, lines)
    local level, range = selection.find(lines)
    if not level then
      return
    end
    local cells = range and selection.cells(level, range) or { level.board.cursor }
    if #cells == 0 then
      local advice = ("put the cursor on a cell to %s, or select some."):format(action)
      return server.notify(advice, vim.log.levels.WARN)
    end
    -- Wait for the edit, so that in a macro or `:global` the next one is made against its text.
    local edit, refusal = level:request_now("edit", { [action] = { cells = cells } })
    refusal = refusal or (edit and level:apply(edit))
    if refusal then
      server.notify(refusal, vim.log.levels.WARN)
    elseif not edit then
      local subject = #cells == 1 and "that cell is" or "those cells are"
      server.notify(("%s %sed already."):format(subject, action), vim.log.levels.INFO)
    end
  end
end

M.lock = subcommand("lock")
M.unlock = subcommand("unlock")

--- Whether a buffer may have a lock. It spares most files a request for the board after each edit.
---@param buf integer
---@return boolean
function M.may_be_in(buf)
  return #vim.fn.matchbufline(buf, [[\clevelsmith\s*:.*lock]], 1, "$") > 0
end

return M
