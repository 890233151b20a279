-- Draws the solution over the grid. Overlays take no room, so no column moves.
local layer = require("levelsmith.layer").new("path")
local server = require("levelsmith.server")

local M = {}

---@class levelsmith.Mark
---@field range lsp.Range
---@field arrow string
---@field isTurn boolean A move starts on this cell.
---@field isBlank boolean The cell is plain ice, so an arrow hides nothing.

---@class levelsmith.Path
---@field version integer
---@field marks levelsmith.Mark[]

local is_shown = false

--- Answers can overtake each other, so only the last question about each buffer counts.
---@type table<integer, table>
local last_question = {}

---@param mark levelsmith.Mark
---@return vim.api.keyset.set_extmark
local function look_of(mark)
  -- Just above the tiles' colours, and below findings and highlights.
  local look = { hl_group = "LevelsmithPath", priority = vim.hl.priorities.semantic_tokens + 5 }
  if mark.isBlank then
    look.virt_text = { { mark.arrow, mark.isTurn and "LevelsmithTurn" or "LevelsmithArrow" } }
    look.virt_text_pos = "overlay"
    look.hl_mode = "combine"
  end
  return look
end

---@param buf integer
function M.clear(buf)
  last_question[buf] = nil
  layer:clear(buf)
end

---@param client vim.lsp.Client
---@param buf integer
function M.refresh(client, buf)
  if not is_shown then
    M.clear(buf)
    return
  end
  local question = { uri = vim.uri_from_bufnr(buf) }
  last_question[buf] = question
  ---@param path levelsmith.Path?
  local function draw(_, path)
    local is_old = path and path.version ~= vim.lsp.util.buf_versions[buf]
    if is_old or last_question[buf] ~= question or not vim.api.nvim_buf_is_loaded(buf) then
      return
    end
    layer:clear(buf)
    for _, mark in ipairs(path and path.marks or {}) do
      layer:add(client, buf, mark.range, look_of(mark))
    end
  end
  ---@diagnostic disable-next-line: param-type-mismatch
  client:request("levelsmith/path", question, draw, buf)
end

--- Shows or hides the path in every level.
---@param wanted boolean
function M.show(wanted)
  is_shown = wanted
  for _, client in ipairs(vim.lsp.get_clients({ name = server.NAME })) do
    for buf in pairs(client.attached_buffers) do
      M.refresh(client, buf)
    end
  end
end

function M.toggle()
  M.show(not is_shown)
  server.notify(is_shown and "the path is on." or "the path is off.", vim.log.levels.INFO)
end

return M
