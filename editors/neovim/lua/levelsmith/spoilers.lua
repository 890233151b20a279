-- Holds whether the path, the overlays and the routes may be shown. They give a solution away.
local server = require("levelsmith.server")

local M = {}

M.are_on = true

--- Returns whether spoilers are on. If they are not, tells the user how to change that.
---@return boolean
function M.are_on_or_warn()
  if not M.are_on then
    server.notify("spoilers are off. :Levelsmith spoilers turns them on.", vim.log.levels.WARN)
  end
  return M.are_on
end

return M
