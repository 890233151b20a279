-- A handle on the level that a window or the overlays show, for sending requests about it.
local edits = require("levelsmith.edits")
local focus = require("levelsmith.focus")
local server = require("levelsmith.server")

local TIMEOUT_MS = 10000

--- Names a level, by the first of these keys that it has.
---@alias levelsmith.Location { level: integer?, inView: boolean?, position: lsp.Position? }

---@class levelsmith.LevelHandle
---@field client vim.lsp.Client
---@field buf integer
---@field board levelsmith.Board
local LevelHandle = {}
LevelHandle.__index = LevelHandle

--- The message for a request that got neither a result nor an error.
LevelHandle.GONE = "This file is no longer a level."

---@param client vim.lsp.Client
---@param buf integer
---@param result any The answer to `levelsmith/board`.
---@return levelsmith.LevelHandle?
local function handle_of(client, buf, result)
  local board = server.without_nulls(result)
  return board and setmetatable({ client = client, buf = buf, board = board }, LevelHandle)
end

--- Sends a request about a buffer, and waits for the answer.
---@param client vim.lsp.Client
---@param buf integer
---@param name "board"|"edit"
---@param params table
---@return any result
---@return string? error_message
local function request_now(client, buf, name, params)
  params = vim.tbl_extend("error", params, { uri = vim.uri_from_bufnr(buf) })
  ---@diagnostic disable-next-line: param-type-mismatch
  local reply = client:request_sync("levelsmith/" .. name, params, TIMEOUT_MS, buf)
  if not reply or reply.err then
    return nil, reply and reply.err.message or "the server did not answer."
  end
  return reply.result
end

--- Requests a level synchronously, so that keys typed meanwhile reach our window and not the
--- level's text.
---@param client vim.lsp.Client
---@param buf integer
---@param location levelsmith.Location
---@return levelsmith.LevelHandle? level
---@return string reason The message to show if there is no level.
local function fetch_now(client, buf, location)
  local result, error_message = request_now(client, buf, "board", location)
  if error_message then
    return nil, error_message
  end
  local reason = location.level
      and ("there is no level %d, or its rows differ in length."):format(location.level)
    or "there is no board here: a level needs a grid with rows of one length."
  return handle_of(client, buf, result), reason
end

--- Finds a level of the current buffer: the one that holds the cursor, or else the one in view. If
--- there is none, tells the user why.
---@param place? { level: integer?, position: lsp.Position? } Used instead of the cursor.
---@return levelsmith.LevelHandle?
function LevelHandle.find(place)
  local buf, client = vim.api.nvim_get_current_buf(), server.client_or_warn()
  if not client then
    return nil
  end
  local number = place and place.level
  local position = place and place.position or server.cursor(client, 0)
  if not number then
    focus.send(client, buf, { position = position })
  end
  local location = { level = number, inView = true, position = position }
  local level, reason = fetch_now(client, buf, location)
  if not level then
    server.notify(reason, vim.log.levels.WARN)
  elseif number then
    level:bring_into_view(vim.api.nvim_get_current_win())
  end
  return level
end

--- Requests the level in view without waiting, and shows no message if there is none.
---@param client vim.lsp.Client
---@param buf integer
---@param callback fun(level: levelsmith.LevelHandle?, error_message: string?)
function LevelHandle.fetch_in_view(client, buf, callback)
  ---@param err? { message: string }
  ---@param result any
  local function on_response(err, result)
    callback(handle_of(client, buf, result), err and err.message)
  end
  local params = { uri = vim.uri_from_bufnr(buf), inView = true }
  ---@diagnostic disable-next-line: param-type-mismatch
  if not client:request("levelsmith/board", params, on_response, buf) then
    vim.schedule_wrap(on_response)({ message = server.NOT_RUNNING })
  end
end

--- Returns the board of the level in view. This is for completion, so it shows no message if there
--- is no level.
---@return levelsmith.Board?
function LevelHandle.board_in_view()
  local buf = vim.api.nvim_get_current_buf()
  local client = server.client(buf)
  focus.report(buf)
  local level = client and fetch_now(client, buf, { inView = true })
  return level and level.board
end

--- Returns the cell of this level that is written at a position.
---@param position lsp.Position
---@return levelsmith.Point?
function LevelHandle:cell_at(position)
  local level = fetch_now(self.client, self.buf, { level = self.board.level, position = position })
  return level and level.board.cursor
end

--- Returns the level of the same file that has a number.
---@param number integer
---@return levelsmith.LevelHandle? level
---@return string reason The message to show if there is no level.
function LevelHandle:sibling(number)
  return fetch_now(self.client, self.buf, { level = number })
end

--- Makes this the level in view. A cursor that is at another level comes along, or the next command
--- would mean that one. A cursor on the rules stays.
---@param win integer The window that shows the level's text.
function LevelHandle:bring_into_view(win)
  focus.send(self.client, self.buf, { level = self.board.level })
  if not vim.list_contains(vim.fn.win_findbuf(self.buf), win) then
    return
  end
  local at_cursor = fetch_now(self.client, self.buf, { position = server.cursor(self.client, win) })
  if not at_cursor or at_cursor.board.level ~= self.board.level then
    vim.api.nvim_win_call(win, function()
      vim.cmd(("normal! %dG"):format(self.board.rowRanges[1].start.line + 1))
    end)
  end
end

--- Returns "level 3 of 9", or nil for a file's only level.
---@return string?
function LevelHandle:ordinal()
  local board = self.board
  return board.levels > 1 and ("level %d of %d"):format(board.level, board.levels) or nil
end

--- Returns what a message calls the level.
---@return string
function LevelHandle:in_words()
  return self:ordinal() or "this level"
end

--- Returns the title of a window on the level.
---@return string
function LevelHandle:title()
  local name, ordinal = self.board.name, self:ordinal()
  -- A game without a title names each level by its number.
  if ordinal and name == tostring(self.board.level) then
    return ordinal
  end
  return table.concat({ name, ordinal }, " · ")
end

--- Sends a request about this level. Calls back with the result, or else with an error message for
--- the user. Never calls back once cancelled.
---@param name "play"|"edit"|"suggest"|"trace"|"why"|"who"|"fire"
---@param params table
---@param callback fun(result: any, error_message: string?)
---@return fun() cancel
function LevelHandle:request(name, params, callback)
  local is_pending = true
  ---@param err? { message: string }
  ---@param result any
  local function on_response(err, result)
    if is_pending then
      is_pending = false
      callback(server.without_nulls(result), err and err.message)
    end
  end
  local location = { uri = vim.uri_from_bufnr(self.buf), level = self.board.level }
  params = vim.tbl_extend("error", location, params)
  ---@diagnostic disable-next-line: param-type-mismatch
  local was_sent, id = self.client:request("levelsmith/" .. name, params, on_response, self.buf)
  if not was_sent then
    vim.schedule_wrap(on_response)({ message = server.NOT_RUNNING })
  end
  return function()
    if is_pending and id then
      self.client:cancel_request(id)
    end
    is_pending = false
  end
end

--- As `request`, but waits for the answer.
---@param name "edit"
---@param params table
---@return any result
---@return string? error_message
function LevelHandle:request_now(name, params)
  params = vim.tbl_extend("error", { level = self.board.level }, params)
  local result, error_message = request_now(self.client, self.buf, name, params)
  return server.without_nulls(result), error_message
end

--- Whether a result is for the current version of the text.
---@param result { version: integer }
---@return boolean
function LevelHandle:is_current(result)
  return result.version == vim.lsp.util.buf_versions[self.buf]
end

--- Applies an edit as one step for `u`, unless the text has changed since it was made.
---@param edit lsp.WorkspaceEdit
---@return string? refusal A message for the user, if the edit was not applied.
function LevelHandle:apply(edit)
  return edits.apply(self.client, edit)
end

return LevelHandle
