-- A handle on the level that a window or the overlays show, for sending requests about it.
local server = require("levelsmith.server")

local TIMEOUT_MS = 10000

---@class levelsmith.LevelHandle
---@field client vim.lsp.Client
---@field buf integer
---@field board levelsmith.Board
local LevelHandle = {}
LevelHandle.__index = LevelHandle

--- Replaces JSON nulls with nil, in a result and its direct fields. Neovim decodes some as
--- `vim.NIL`, which is true in a condition.
---@param result any
---@return any
local function without_nulls(result)
  if type(result) ~= "table" then
    return result ~= vim.NIL and result or nil
  end
  for key, value in pairs(result) do
    if value == vim.NIL then
      result[key] = nil
    end
  end
  return result
end

--- Requests a board synchronously, so that keys typed meanwhile reach our window and not the
--- level's text.
---@param client vim.lsp.Client
---@param location table
---@return levelsmith.Board? board
---@return string reason The message to show if there is no board.
local function fetch_board(client, location)
  ---@diagnostic disable-next-line: param-type-mismatch
  local reply = client:request_sync("levelsmith/board", location, TIMEOUT_MS, 0)
  if not reply or reply.err then
    return nil, reply and reply.err.message or "the server did not answer."
  end
  local reason = "there is no board here: a level needs a grid with rows of one length."
  return without_nulls(reply.result), reason
end

--- Finds a level in the current buffer. If there is none, tells the user why.
---@param location? { level: integer?, position: lsp.Position? } Used instead of the cursor.
---@return levelsmith.LevelHandle?
function LevelHandle.find(location)
  local buf, client = vim.api.nvim_get_current_buf(), server.client_or_warn()
  if not client then
    return nil
  end
  local board, reason =
    fetch_board(client, vim.tbl_extend("force", server.cursor(client), location or {}))
  if not board then
    server.notify(reason, vim.log.levels.WARN)
    return nil
  end
  return setmetatable({ client = client, buf = buf, board = board }, LevelHandle)
end

--- Requests a level without waiting, and shows no message if there is none.
---@param client vim.lsp.Client
---@param buf integer
---@param location { level: integer?, position: lsp.Position? }
---@param callback fun(level: levelsmith.LevelHandle?)
function LevelHandle.fetch(client, buf, location, callback)
  local function on_response(_, result)
    local board = without_nulls(result)
    callback(board and setmetatable({ client = client, buf = buf, board = board }, LevelHandle))
  end
  local params = vim.tbl_extend("force", location, { uri = vim.uri_from_bufnr(buf) })
  ---@diagnostic disable-next-line: param-type-mismatch
  if not client:request("levelsmith/board", params, on_response, buf) then
    vim.schedule(on_response)
  end
end

--- Returns the names of the level's scripts. This is for completion, so it shows no message if
--- there is no level.
---@return string[]
function LevelHandle.script_names()
  local client = server.client(vim.api.nvim_get_current_buf())
  local board = client and fetch_board(client, server.cursor(client))
  return vim.tbl_map(function(script)
    return script.name
  end, board and board.scripts or {})
end

--- Sends a request about this level. Calls back with the result, or else with an error message for
--- the user. Never calls back once cancelled.
---@param name "board"|"play"|"edit"|"suggest"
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
      callback(without_nulls(result), err and err.message)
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

--- Whether a result is for the current version of the text.
---@param result { version: integer }
---@return boolean
function LevelHandle:is_current(result)
  return result.version == vim.lsp.util.buf_versions[self.buf]
end

--- Applies an edit as one step for `u`.
---@param edit lsp.WorkspaceEdit
function LevelHandle:apply(edit)
  -- Start a new undo step by setting this option. No key does that while another window has the
  -- cursor.
  vim.bo[self.buf].undolevels = vim.bo[self.buf].undolevels
  vim.lsp.util.apply_workspace_edit(edit, self.client.offset_encoding)
end

return LevelHandle
