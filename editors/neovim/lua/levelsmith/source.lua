-- Reads the text by which a file is recognised.
local M = {}

--- The server refuses larger files, so searching them would only stall the editor.
local MAX_BYTES = 4 * 1024 * 1024

--- Has no lines where the buffer is too large.
---@param buf integer
---@return string[]
function M.in_buffer(buf)
  local bytes = vim.api.nvim_buf_get_offset(buf, vim.api.nvim_buf_line_count(buf))
  return bytes <= MAX_BYTES and vim.api.nvim_buf_get_lines(buf, 0, -1, false) or {}
end

--- Has no lines where the file is too large, or cannot be read.
---@param path string
---@return string[]
function M.in_file(path)
  local stat = vim.uv.fs_stat(path)
  local readable = stat and stat.type == "file" and vim.fn.filereadable(path) == 1
  return stat and readable and stat.size <= MAX_BYTES and vim.fn.readfile(path) or {}
end

return M
