-- Shows inlay hints, and keeps them current when they change without an edit, as the marks beside
-- a game's rules do.
local M = {}

local GROUP = vim.api.nvim_create_augroup("levelsmith.inlay_hints", {})

--- The server's last answer for each buffer.
---@type table<integer, { version: integer, hints: lsp.InlayHint[] }>
local last_answer = {}

--- Makes Neovim forget which lines it has drawn, and request the hints again.
---@param buf integer
local function reset(buf)
  if vim.lsp.inlay_hint.is_enabled({ bufnr = buf }) then
    vim.lsp.inlay_hint.enable(true, { bufnr = buf })
  end
end

---@param buf integer
function M.stop(buf)
  last_answer[buf] = nil
  vim.api.nvim_clear_autocmds({ group = GROUP, buffer = buf })
end

---@param buf integer
function M.show(buf)
  M.stop(buf)
  vim.lsp.inlay_hint.enable(true, { bufnr = buf })
  -- Catch up when the buffer returns to a window, because Neovim refreshes only those in view.
  vim.api.nvim_create_autocmd("BufWinEnter", {
    group = GROUP,
    buffer = buf,
    callback = function()
      reset(buf)
    end,
  })
end

--- Handles an answer, working around a bug in 0.11 and 0.12. Neovim draws a line's hints once for
--- each version of the text. If the screen is drawn between a refresh and its answer, the old hints
--- would stay until the next edit.
---@param err lsp.ResponseError?
---@param hints lsp.InlayHint[]?
---@param context lsp.HandlerContext
---@return any
function M.on_answer(err, hints, context)
  local buf = context.bufnr
  if buf and not err and vim.api.nvim_buf_is_loaded(buf) then
    -- Keep a copy, because Neovim's handler changes the positions.
    local last, answer =
      last_answer[buf], { version = context.version, hints = vim.deepcopy(hints or {}) }
    last_answer[buf] = answer
    if last and last.version == answer.version and not vim.deep_equal(last, answer) then
      reset(buf)
    end
  end
  return vim.lsp.handlers[context.method](err, hints, context)
end

return M
