-- Reads the text of a buffer or a file, for detecting what kind of file it is.
local M = {}

--- The size of the largest file that the server accepts. Searching larger ones would only stall the
--- editor.
local MAX_BYTES = 4 * 1024 * 1024

--- Returns a buffer's lines, or none if it is too large.
---@param buf integer
---@return string[]
function M.in_buffer(buf)
  local bytes = vim.api.nvim_buf_get_offset(buf, vim.api.nvim_buf_line_count(buf))
  return bytes <= MAX_BYTES and vim.api.nvim_buf_get_lines(buf, 0, -1, false) or {}
end

--- Returns a file's lines, or none if it is too large or cannot be read.
---@param path string
---@return string[]
function M.in_file(path)
  local stat = vim.uv.fs_stat(path)
  local readable = stat and stat.type == "file" and vim.fn.filereadable(path) == 1
  return stat and readable and stat.size <= MAX_BYTES and vim.fn.readfile(path) or {}
end

return M
