-- Shows code lenses and keeps them current, which needs different workarounds on 0.11 and 0.12.
local M = {}

local HAS_AUTO_REFRESH = vim.fn.has("nvim-0.12") == 1

--- Requests the lenses on 0.11. Its own `refresh` does nothing while a request is in flight, and so
--- would miss a solve that ends just then.
---@param client vim.lsp.Client
---@param buf integer
local function request(client, buf)
  local params = { textDocument = vim.lsp.util.make_text_document_params(buf) }
  ---@diagnostic disable-next-line: deprecated
  client:request("textDocument/codeLens", params, vim.lsp.codelens.on_codelens, buf)
end

---@param client vim.lsp.Client
---@param buf integer
function M.show(client, buf)
  if HAS_AUTO_REFRESH then
    vim.lsp.codelens.enable(true, { bufnr = buf })
  else
    vim.b[buf].levelsmith_lenses = true
    request(client, buf)
  end
end

--- Requests the lenses again on 0.11, which never does so by itself.
---@param client vim.lsp.Client
---@param buf integer
function M.refresh(client, buf)
  if vim.b[buf].levelsmith_lenses then
    request(client, buf)
  end
end

--- Handles a lens refresh, working around a bug in 0.12 (seen in 0.12.2). Neovim skips a refresh
--- while its debounce timer is set. But it leaves the timer set once it has fired, and the timer's
--- own answer is not drawn if the text is the same, so a lens would say "solving" for good. The
--- workaround in the public API, turning lenses off and on, makes the text jump.
---@param err lsp.ResponseError?
---@param params nil
---@param context lsp.HandlerContext
---@return any
local function on_refresh(err, params, context)
  local providers = vim.tbl_get(package.loaded, "vim.lsp._capability", "all", "codelens", "active")
  for _, provider in pairs(providers or {}) do
    if provider.client_state[context.client_id] then
      provider.timer = nil
    end
  end
  return vim.lsp.handlers[context.method](err, params, context)
end

--- The handler for `workspace/codeLens/refresh`. Nil on 0.11, where the server sends no such
--- request.
---@type lsp.Handler?
M.on_refresh = HAS_AUTO_REFRESH and on_refresh or nil

return M
