-- Handles the server's diagnostics, and refreshes everything else that we draw. Diagnostics arrive
-- after each edit and when a solve ends, which is exactly when the rest can change.
local dimmed = require("levelsmith.extmark_layer").new("dimmed")
local lenses = require("levelsmith.lenses")
local overlays = require("levelsmith.overlays")
local path = require("levelsmith.path")
local server = require("levelsmith.server")
local unnamed = require("levelsmith.unnamed")

local M = {}

--- Whether a diagnostic marks cut-off floor, which we only dim. As an ordinary diagnostic, each row
--- of it would get a sign and a message, and `]d` would stop there.
---@param diagnostic lsp.Diagnostic
---@return boolean
local function is_cut_off_floor(diagnostic)
  return diagnostic.code == "FLOOR_CUT_OFF"
end

---@param client vim.lsp.Client
---@param buf integer
---@param diagnostics lsp.Diagnostic[]
local function dim(client, buf, diagnostics)
  dimmed:clear(buf)
  local style = { hl_group = "LevelsmithCutOff", priority = vim.hl.priorities.diagnostics - 1 }
  for diagnostic in vim.iter(diagnostics):filter(is_cut_off_floor) do
    dimmed:add(client, buf, diagnostic.range, style)
  end
end

---@param buf integer
function M.clear(buf)
  dimmed:clear(buf)
end

---@param err lsp.ResponseError?
---@param params lsp.PublishDiagnosticsParams
---@param context lsp.HandlerContext
function M.on_publish(err, params, context)
  local buf = server.buffer_of(params.uri)
  -- Drop late findings for a placeholder that has gone, or Neovim would make a buffer for them.
  if not buf and unnamed.is_placeholder(params.uri) then
    return
  end
  local findings = vim.tbl_filter(function(diagnostic)
    return not is_cut_off_floor(diagnostic)
  end, params.diagnostics)
  local shown = vim.tbl_extend("force", params, { diagnostics = findings })
  vim.lsp.handlers[context.method](err, shown, context)

  local client = vim.lsp.get_client_by_id(context.client_id)
  if client and buf then
    dim(client, buf, params.diagnostics)
    lenses.refresh(client, buf)
    overlays.refresh(buf)
    path.refresh(client, buf)
  end
end

--- Shows our diagnostics inline. Only our own namespace is configured, so other servers'
--- diagnostics keep their style.
---@param client vim.lsp.Client
function M.show_inline_messages(client)
  local global = vim.diagnostic.config() or {}
  ---@type vim.diagnostic.Opts
  local ours = { update_in_insert = true }
  if not global.virtual_text and not global.virtual_lines then
    ours.virtual_text = true
  end
  vim.diagnostic.config(ours, vim.lsp.diagnostic.get_namespace(client.id))
end

return M
