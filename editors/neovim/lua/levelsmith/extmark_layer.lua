-- A set of extmarks over a grid, placed by the server's ranges and replaced as a whole.
---@class levelsmith.ExtmarkLayer
---@field private namespace integer
local ExtmarkLayer = {}
ExtmarkLayer.__index = ExtmarkLayer

---@param name string
---@return levelsmith.ExtmarkLayer
function ExtmarkLayer.new(name)
  return setmetatable(
    { namespace = vim.api.nvim_create_namespace("levelsmith." .. name) },
    ExtmarkLayer
  )
end

---@param buf integer
function ExtmarkLayer:clear(buf)
  vim.api.nvim_buf_clear_namespace(buf, self.namespace, 0, -1)
end

---@param client vim.lsp.Client
---@param buf integer
---@param range lsp.Range Must be within one line, as a cell's range is.
---@param style vim.api.keyset.set_extmark
function ExtmarkLayer:add(client, buf, range, style)
  local row = range.start.line
  local line = vim.api.nvim_buf_get_lines(buf, row, row + 1, false)[1]
  if not line then
    return
  end
  local function column(position)
    return vim.str_byteindex(line, client.offset_encoding, position.character, false)
  end
  local mark = vim.tbl_extend("error", style, { end_col = column(range["end"]) })
  vim.api.nvim_buf_set_extmark(buf, self.namespace, row, column(range.start), mark)
end

return ExtmarkLayer
