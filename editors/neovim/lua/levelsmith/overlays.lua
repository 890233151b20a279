-- Keeps the overlays on the level in view: those that are switched on, or else its locked cells.
local LevelHandle = require("levelsmith.level_handle")
local focus = require("levelsmith.focus")
local locks = require("levelsmith.locks")
local marks = require("levelsmith.overlay_marks")
local server = require("levelsmith.server")
local spoilers = require("levelsmith.spoilers")

local M = {}

local GROUP = vim.api.nvim_create_augroup("levelsmith.overlays", {})

--- The overlays' ids. Those that mark few cells come first, so that the others do not cover them.
M.IDS = { "locked", "idle", "deadEnds", "untouched", "unreachable", "spare" }

--- The overlays that are switched on, or nil for none.
---@type string[]?
local shown_ids

---@class levelsmith.OverlayState
---@field cursor_line? integer The cursor's line when it last moved.
---@field is_fetching? boolean
---@field is_outdated? boolean

---@type table<integer, levelsmith.OverlayState>
local states = {}

---@param buf integer
function M.clear(buf)
  states[buf] = nil
  marks.clear(buf)
end

---@param level levelsmith.LevelHandle
local function draw(level)
  if shown_ids and spoilers.are_on and level.board.isPlayable then
    marks.draw(level, shown_ids)
  else
    marks.draw_locked(level)
  end
end

--- Draws a buffer's overlays again. Only one request is in flight at a time, so that a held key
--- cannot build up a queue.
---@param buf integer
function M.refresh(buf)
  local client, ids = server.client(buf), spoilers.are_on and shown_ids
  if not client or not (ids or locks.may_be_in(buf)) then
    M.clear(buf)
    return
  end
  local state = states[buf] or {}
  states[buf], state.is_outdated = state, state.is_fetching
  if state.is_fetching then
    return
  end
  state.is_fetching = true
  LevelHandle.fetch_in_view(client, buf, function(level)
    state.is_fetching = false
    if states[buf] ~= state or not vim.api.nvim_buf_is_loaded(buf) then
      return
    elseif not level then
      marks.clear(buf)
    elseif level:is_current(level.board) then
      draw(level)
    end
    if state.is_outdated then
      M.refresh(buf)
    end
  end)
end

function M.refresh_all()
  for _, client in ipairs(vim.lsp.get_clients({ name = server.NAME })) do
    for buf in pairs(client.attached_buffers) do
      M.refresh(buf)
    end
  end
end

--- Handles `levelsmith/changed`, which the server sends as the results of an analysis arrive.
---@param _ lsp.ResponseError?
---@param params { uri: string }
function M.on_changed(_, params)
  local buf = server.buffer_of(params.uri)
  if buf then
    M.refresh(buf)
  end
end

local function follow_cursor()
  vim.api.nvim_create_autocmd({ "CursorMoved", "CursorMovedI" }, {
    group = GROUP,
    callback = function(event)
      local state = states[event.buf]
      if state and state.cursor_line ~= vim.fn.line(".") then
        state.cursor_line = vim.fn.line(".")
        focus.report(event.buf)
        M.refresh(event.buf)
      end
    end,
  })
end

--- Shows or hides the overlays in every level.
---@param id? string The one overlay to show, or to hide if it is the only one shown.
function M.toggle(id)
  if id and not vim.list_contains(M.IDS, id) then
    local problem = ("`%s` is no overlay. Choose from: %s."):format(id, table.concat(M.IDS, ", "))
    server.notify(problem, vim.log.levels.WARN)
    return
  elseif not spoilers.are_on_or_warn() then
    return
  end
  local hides = shown_ids and (not id or vim.deep_equal(shown_ids, { id }))
  shown_ids = not hides and (id and { id } or M.IDS) or nil
  vim.api.nvim_clear_autocmds({ group = GROUP })
  if shown_ids then
    follow_cursor()
    focus.report(vim.api.nvim_get_current_buf())
  end
  M.refresh_all()
  server.notify(hides and "the overlays are off." or "the overlays are on.", vim.log.levels.INFO)
end

return M
