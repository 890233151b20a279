-- Turns on inlay hints, completion and cursor highlights for one buffer. Neovim leaves them off by
-- default.
local inlay_hints = require("levelsmith.inlay_hints")

local M = {}

local GROUP = vim.api.nvim_create_augroup("levelsmith.authoring", {})

--- Opens the completion menu at the first letter of a key, or of a word in brackets. The server's
--- trigger characters already open it for values. It stays closed in quotes, where a letter is
--- likely a tile.
local function complete_at_first_letter()
  local before = vim.api.nvim_get_current_line():sub(1, vim.fn.col(".") - 1)
  local starts_line = vim.v.char:find("^%l$") and before:find("^%s*$")
  local starts_word = vim.v.char:find("^%a$") and before:find("[%s%[{|]$")
  if starts_line or (starts_word and before:find("[%[{][^%]}\"']*$")) then
    vim.schedule(vim.lsp.completion.get)
  end
end

--- Keeps the spaces in a plain-text completion. 0.11 cuts the text at its first space, which would
--- insert `par:` with no space after it.
---@param item lsp.CompletionItem
---@return table
local function keep_spaces(item)
  local is_snippet = item.insertTextFormat == vim.lsp.protocol.InsertTextFormat.Snippet
  return { word = not is_snippet and vim.tbl_get(item, "textEdit", "newText") or nil }
end

---@param client vim.lsp.Client
---@param buf integer
local function complete(client, buf)
  -- Select nothing at first, because Neovim's default would write the first match into the level as
  -- soon as the menu opens.
  if not (vim.go.completeopt:find("noselect") or vim.go.completeopt:find("noinsert")) then
    vim.bo[buf].completeopt = "menuone,noselect,popup"
  end
  vim.lsp.completion.enable(true, client.id, buf, { autotrigger = true, convert = keep_spaces })
  vim.api.nvim_create_autocmd("InsertCharPre", {
    group = GROUP,
    buffer = buf,
    callback = complete_at_first_letter,
  })
end

--- Highlights what belongs with the text under the cursor. It updates on every move, because
--- CursorHold would wait for 'updatetime', four seconds.
---@param client vim.lsp.Client
---@param buf integer
local function highlight_under_cursor(client, buf)
  local latest_request
  local function request()
    local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
    latest_request = params
    client:request("textDocument/documentHighlight", params, function(_, highlights)
      if latest_request == params and vim.api.nvim_buf_is_loaded(buf) then
        vim.lsp.util.buf_clear_references(buf)
        vim.lsp.util.buf_highlight_references(buf, highlights or {}, client.offset_encoding)
      end
    end, buf)
  end
  local function clear()
    latest_request = nil
    vim.lsp.util.buf_clear_references(buf)
  end
  local function on(events, callback)
    vim.api.nvim_create_autocmd(events, { group = GROUP, buffer = buf, callback = callback })
  end
  on({ "CursorMoved", "TextChanged" }, request)
  on({ "InsertEnter", "BufLeave" }, clear)
end

---@param client vim.lsp.Client
---@param buf integer
---@param options levelsmith.Options
function M.enable(client, buf, options)
  vim.api.nvim_clear_autocmds({ group = GROUP, buffer = buf })
  if options.inlay_hints then
    inlay_hints.show(buf)
  end
  if options.completion then
    complete(client, buf)
  end
  if options.highlights then
    highlight_under_cursor(client, buf)
  end
end

---@param buf integer
function M.disable(buf)
  inlay_hints.stop(buf)
  vim.api.nvim_clear_autocmds({ group = GROUP, buffer = buf })
  vim.lsp.util.buf_clear_references(buf)
end

return M
