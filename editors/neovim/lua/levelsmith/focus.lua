-- Tells the server which line of a game the cursor is on, so that it solves that level first and
-- marks the rules for it.
local server = require("levelsmith.server")

local M = {}

local GROUP = vim.api.nvim_create_augroup("levelsmith.focus", {})
--- Limits how often the cursor is reported. Otherwise a held key would make the server reorder its
--- searches for every level that the cursor crosses.
local THROTTLE_MS = 100

---@param buf integer
function M.stop(buf)
  vim.api.nvim_clear_autocmds({ group = GROUP, buffer = buf })
end

---@param buf integer
function M.follow(buf)
  M.stop(buf)
  if vim.bo[buf].filetype ~= "puzzlescript" then
    return
  end
  local reported_line, is_scheduled = nil, false

  local function report()
    is_scheduled = false
    local client = vim.api.nvim_get_current_buf() == buf and server.client(buf)
    if client and vim.fn.line(".") ~= reported_line then
      reported_line = vim.fn.line(".")
      ---@diagnostic disable-next-line: param-type-mismatch
      client:notify("levelsmith/focus", server.cursor(client))
    end
  end
  local function schedule()
    if not is_scheduled then
      is_scheduled = true
      vim.defer_fn(report, THROTTLE_MS)
    end
  end

  vim.api.nvim_create_autocmd({ "CursorMoved", "CursorMovedI", "BufEnter" }, {
    group = GROUP,
    buffer = buf,
    callback = function(args)
      -- Report the line again, because the cursor may have been in another game meanwhile.
      if args.event == "BufEnter" then
        reported_line = nil
      end
      schedule()
    end,
  })
  schedule()
end

return M
