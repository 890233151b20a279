-- Follows the progress of one of the server's searches, ignoring that of background solves.
local M = {}

---@param client vim.lsp.Client
---@param title string A pattern for the title that the search begins its progress with.
---@param on_report fun(token: lsp.ProgressToken, message: string?)
---@return fun() stop
function M.follow(client, title, on_report)
  local token
  ---@type integer?
  local autocommand = vim.api.nvim_create_autocmd("LspProgress", {
    callback = function(event)
      local report = event.data.params
      if event.data.client_id ~= client.id then
        return
      end
      if report.value.kind == "begin" and report.value.title:find(title) then
        token = report.token
      end
      if report.token == token then
        on_report(token, report.value.message)
      end
    end,
  })
  return function()
    if autocommand then
      vim.api.nvim_del_autocmd(autocommand)
      autocommand = nil
    end
  end
end

return M
