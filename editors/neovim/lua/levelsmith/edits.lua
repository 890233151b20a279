-- Applies the server's edits, each only to the version of the text that it was made against.
-- Neovim's own code checks no edit of a buffer's first version, and tells the server that an edit
-- which it skipped was applied.
local focus = require("levelsmith.focus")
local positions = require("levelsmith.positions")
local server = require("levelsmith.server")

local M = {}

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
  local refusal = M.apply(assert(vim.lsp.get_client_by_id(context.client_id)), edit)
  if refusal then
    server.notify(refusal, vim.log.levels.WARN)
  end
end

return M
