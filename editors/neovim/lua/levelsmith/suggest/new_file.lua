-- Opens a suggestion as a file of its own, for a game whose files hold one level each.
local server = require("levelsmith.server")

local M = {}

--- Returns why the file cannot be made, if it cannot. Its name was free when the server chose it.
---@param file { uri: string }
---@return string?
function M.obstacle(file)
  local path = vim.uri_to_fname(file.uri)
  if vim.uv.fs_lstat(path) or vim.fn.bufloaded(path) == 1 then
    return ("`%s` exists already. Search again for a free name."):format(vim.fs.basename(path))
  end
end

--- Opens the file in a new window. It is left unsaved, like every other edit.
---@param file { uri: string, text: string }
function M.open(file)
  local buf = vim.fn.bufadd(vim.fn.fnamemodify(vim.uri_to_fname(file.uri), ":."))
  vim.cmd.sbuffer(buf)
  vim.bo[buf].buflisted = true
  vim.bo[buf].fileformat = file.text:find("\r\n") and "dos" or "unix"
  local text = file.text:gsub("\r?\n$", "")
  vim.api.nvim_buf_set_lines(buf, 0, -1, true, vim.split(text, "\r?\n"))
  server.attach(buf)
end

return M
