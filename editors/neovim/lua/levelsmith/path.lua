-- Draws the solution over the grid. The arrows are overlay text, so no column moves.
local layer = require("levelsmith.extmark_layer").new("path")
local server = require("levelsmith.server")
local spoilers = require("levelsmith.spoilers")

local M = {}

---@class levelsmith.Mark
---@field range lsp.Range
---@field arrow string
---@field isTurn boolean Whether a move starts on this cell.
---@field isBlank boolean Whether the cell is plain ice, so that an arrow hides nothing.

---@class levelsmith.Path
---@field version integer
---@field marks levelsmith.Mark[]

local is_shown = false

--- The latest request for each buffer. Responses can arrive out of order, so all others are
--- ignored.
---@type table<integer, table>
local latest_request = {}

---@param mark levelsmith.Mark
---@return vim.api.keyset.set_extmark
local function style_of(mark)
  -- The priority is just above the tiles' colours, and below findings and highlights.
  local style = { hl_group = "LevelsmithPath", priority = vim.hl.priorities.semantic_tokens + 5 }
  if mark.isBlank then
    style.virt_text = { { mark.arrow, mark.isTurn and "LevelsmithTurn" or "LevelsmithArrow" } }
    style.virt_text_pos = "overlay"
    style.hl_mode = "combine"
  end
  return style
end

---@param buf integer
function M.clear(buf)
  latest_request[buf] = nil
  layer:clear(buf)
end

---@param client vim.lsp.Client
---@param buf integer
function M.refresh(client, buf)
  if not (is_shown and spoilers.are_on) then
    M.clear(buf)
    return
  end
  local params = { uri = vim.uri_from_bufnr(buf) }
  latest_request[buf] = params
  ---@param path levelsmith.Path?
  local function draw(_, path)
    local is_stale = path and path.version ~= vim.lsp.util.buf_versions[buf]
    if is_stale or latest_request[buf] ~= params or not vim.api.nvim_buf_is_loaded(buf) then
      return
    end
    layer:clear(buf)
    for _, mark in ipairs(path and path.marks or {}) do
      layer:add(client, buf, mark.range, style_of(mark))
    end
  end
  ---@diagnostic disable-next-line: param-type-mismatch
  client:request("levelsmith/path", params, draw, buf)
end

function M.refresh_all()
  for _, client in ipairs(vim.lsp.get_clients({ name = server.NAME })) do
    for buf in pairs(client.attached_buffers) do
      M.refresh(client, buf)
    end
  end
end

--- Shows or hides the path in every level.
---@param visible boolean
function M.show(visible)
  is_shown = visible
  M.refresh_all()
end

function M.toggle()
  if not spoilers.are_on_or_warn() then
    return
  end
  M.show(not is_shown)
  server.notify(is_shown and "the path is on." or "the path is off.", vim.log.levels.INFO)
end

return M
