-- Works around a bug in 0.11 and 0.12. If a buffer is edited while it has no server, as after a
-- crash, Neovim stops sending its changes for good. A server that attaches later would then make
-- its edits against a text that is no longer there.
local M = {}

--- The buffers that we listen to, and those that Neovim no longer does.
---@type table<integer, true>, table<integer, true>
local watched, abandoned = {}, {}

--- Closes a buffer in each of its servers.
---@param buf integer
---@return fun() reopen Opens it in them again, with the name and the text that it has by then.
function M.close_in_servers(buf)
  local clients = vim.lsp.get_clients({ bufnr = buf })
  for _, client in ipairs(clients) do
    vim.lsp.buf_detach_client(buf, client.id)
  end
  return function()
    for _, client in ipairs(clients) do
      vim.lsp.buf_attach_client(buf, client.id)
    end
  end
end

--- Does Neovim's part for each change that it has not seen. Call this once a server has attached,
--- so that Neovim's own listener runs first.
---@param buf integer
function M.watch(buf)
  if watched[buf] then
    return
  end
  watched[buf] = true
  vim.api.nvim_buf_attach(buf, false, {
    on_lines = function(_, _, changedtick, first, last, new_last)
      if not vim.lsp.get_clients({ bufnr = buf, _uninitialized = true })[1] then
        abandoned[buf] = true
      elseif abandoned[buf] and vim.lsp.util.buf_versions[buf] ~= changedtick then
        vim.lsp.util.buf_versions[buf] = changedtick
        require("vim.lsp._changetracking").send_changes(buf, first, last, new_last)
      end
    end,
    on_reload = function()
      if abandoned[buf] then
        M.close_in_servers(buf)()
      end
    end,
    on_detach = function()
      watched[buf] = nil
      if abandoned[buf] then
        M.close_in_servers(buf)
      end
    end,
  })
end

return M
