-- Tells the server which level is in view: the one that the cursor was last in, or that the user
-- last picked in another way.
local server = require("levelsmith.server")

local M = {}

local GROUP = vim.api.nvim_create_augroup("levelsmith.focus", {})

---@param client vim.lsp.Client
---@param buf integer
---@param place { level: integer?, position: lsp.Position? }
function M.send(client, buf, place)
  local params = vim.tbl_extend("error", { uri = vim.uri_from_bufnr(buf) }, place)
  ---@diagnostic disable-next-line: param-type-mismatch
  client:notify("levelsmith/focus", params)
end

--- Brings the level that holds the cursor into view, if there is one and the cursor is in `buf`.
--- Call this before asking for the level in view, since `:global` and `:normal` move the cursor
--- without an event.
---@param buf integer
function M.report(buf)
  local client = vim.api.nvim_get_current_buf() == buf and server.client(buf)
  if client then
    M.send(client, buf, { position = server.cursor(client, 0) })
  end
end

---@param buf integer
function M.stop(buf)
  vim.api.nvim_clear_autocmds({ group = GROUP, buffer = buf })
end

--- Reports each line that the cursor comes to. None may be skipped, because the server must hear of
--- a level that the cursor visits just before it goes to the rules.
---@param buf integer
function M.follow(buf)
  M.stop(buf)
  if vim.bo[buf].filetype ~= "puzzlescript" then
    return
  end
  local reported_line
  vim.api.nvim_create_autocmd({ "CursorMoved", "CursorMovedI", "TextChanged", "BufEnter" }, {
    group = GROUP,
    buffer = buf,
    callback = function(args)
      -- After a change or a visit to another game, the same line may mean another level.
      if vim.fn.line(".") ~= reported_line or not vim.startswith(args.event, "CursorMoved") then
        reported_line = vim.fn.line(".")
        M.report(buf)
      end
    end,
  })
  M.report(buf)
end

return M
