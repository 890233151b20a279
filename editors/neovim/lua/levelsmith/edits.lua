-- Applies the server's edits, each only to the version of the text that it was made against.
-- Neovim's own code checks no edit of a buffer's first version, and tells the server that an edit
-- which it skipped was applied.
local focus = require("levelsmith.focus")
local positions = require("levelsmith.positions")
local server = require("levelsmith.server")

local M = {}

--- The client-side command that applies a code action's edit.
M.COMMAND = "levelsmith.applyEdit"

--- The clients whose code actions already go through `COMMAND`.
---@type table<vim.lsp.Client, true>
local intercepted = setmetatable({}, { __mode = "k" })

--- Returns why an edit cannot be applied to its document, if it cannot.
---@param change lsp.TextDocumentEdit
---@return string?
local function obstacle(change)
  local document = change.textDocument
  if type(document.version) ~= "number" then
    return nil
  end
  local buf = server.buffer_of(document.uri)
  if not buf or vim.lsp.util.buf_versions[buf] ~= document.version then
    return "the file has changed since the edit was made, so nothing was written. Try again."
  elseif not vim.bo[buf].modifiable then
    return "the buffer is not 'modifiable', so nothing was written."
  end
end

--- Applies an edit as one step for `u`, or none of it if any of its files has changed.
---@param client vim.lsp.Client
---@param edit lsp.WorkspaceEdit
---@return string? refusal A message for the user, if the edit was not applied.
function M.apply(client, edit)
  local changes = edit.documentChanges --[[@as lsp.TextDocumentEdit[] ]]
  local refusal = vim.iter(changes):map(obstacle):next()
  if refusal then
    return refusal
  end
  for _, change in ipairs(changes) do
    local buf = vim.uri_to_bufnr(change.textDocument.uri)
    vim.fn.bufload(buf)
    vim.bo[buf].buflisted = true
    -- Start a new undo step by setting this option. No key does that while another window has the
    -- cursor.
    vim.bo[buf].undolevels = vim.bo[buf].undolevels
    local restore = positions.save(buf, change.edits, client.offset_encoding)
    vim.lsp.util.apply_text_edits(change.edits, buf, client.offset_encoding)
    restore()
    -- This also sends the changes at once, which the server's next command is waiting for.
    focus.report(buf)
  end
end

---@param edit lsp.WorkspaceEdit
---@param context lsp.HandlerContext
local function apply_or_warn(edit, context)
  local client = vim.lsp.get_client_by_id(context.client_id)
  local refusal = not client and server.NOT_RUNNING or client and M.apply(client, edit)
  if refusal then
    server.notify(refusal, vim.log.levels.WARN)
  end
end

--- Handles `workspace/applyEdit`. After a refusal, the server makes the edit again, or tells the
--- user the reason.
---@param _ lsp.ResponseError?
---@param params lsp.ApplyWorkspaceEditParams
---@param context lsp.HandlerContext
---@return lsp.ApplyWorkspaceEditResult
function M.on_apply_edit(_, params, context)
  local refusal = M.apply(assert(vim.lsp.get_client_by_id(context.client_id)), params.edit)
  return { applied = refusal == nil, failureReason = refusal }
end

--- Handles the answer to `textDocument/rename`.
---@param err lsp.ResponseError?
---@param edit lsp.WorkspaceEdit?
---@param context lsp.HandlerContext
---@return any
function M.on_rename(err, edit, context)
  if not edit then
    return vim.lsp.handlers[context.method](err, edit, context)
  end
  apply_or_warn(edit, context)
end

---@param command lsp.Command
---@param context lsp.HandlerContext
function M.on_command(command, context)
  apply_or_warn(command.arguments[1] --[[@as lsp.WorkspaceEdit]], context)
end

--- Replaces an action's edit by a command that applies it. Source actions keep theirs, because
--- scripts that fix on save read it.
---@param action lsp.CodeAction
local function edit_to_command(action)
  if action.edit and not action.command and not vim.startswith(action.kind or "", "source") then
    action.command = { title = action.title, command = M.COMMAND, arguments = { action.edit } }
    action.edit = nil
  end
end

--- Makes a client's code actions go through `apply`. Neovim has no handler for them to override.
---@param client vim.lsp.Client
function M.intercept_code_actions(client)
  if intercepted[client] then
    return
  end
  intercepted[client] = true
  local request = client.request
  ---@diagnostic disable-next-line: duplicate-set-field
  client.request = function(self, method, params, handler, ...)
    if method ~= "textDocument/codeAction" or not handler then
      return request(self, method, params, handler, ...)
    end
    return request(self, method, params, function(err, actions, context)
      vim.iter(actions or {}):each(edit_to_command)
      return handler(err, actions, context)
    end, ...)
  end
end

return M
