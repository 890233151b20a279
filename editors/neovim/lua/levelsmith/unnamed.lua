-- Gives an unnamed level a placeholder name until it is first written. Neovim's LSP client knows a
-- buffer only by its name, so all unnamed ones share one URI, and that leads back to none of them.
local change_tracking = require("levelsmith.change_tracking")
local levels = require("levelsmith.levels")

local M = {}

local SCHEME = "untitled://"
local NO_NAME = "E32: No file name"

---@param name string A buffer's name, or a URI.
---@return boolean
function M.is_placeholder(name)
  return vim.startswith(name, SCHEME)
end

--- Wipes the buffer that Neovim makes to remember a renamed buffer's old name.
---@param placeholder string
local function forget(placeholder)
  vim.schedule(function()
    for _, buf in ipairs(vim.api.nvim_list_bufs()) do
      if vim.api.nvim_buf_get_name(buf) == placeholder and not vim.api.nvim_buf_is_loaded(buf) then
        vim.api.nvim_buf_delete(buf, {})
      end
    end
  end)
end

---@param message string
local function show_error(message)
  vim.api.nvim_echo({ { message } }, true, { err = true })
end

--- Makes `:write` treat a buffer as unnamed: it needs a file's name, and the buffer takes that name.
---@param event vim.api.keyset.create_autocmd.callback_args
local function write(event)
  if M.is_placeholder(event.match) then
    show_error(NO_NAME)
    return
  end
  -- `:write` has already refused to overwrite a file without `!`.
  local command = ("keepalt saveas! %s %s"):format(vim.v.cmdarg, vim.fn.fnameescape(event.file))
  local is_written, problem = pcall(vim.api.nvim_command, command)
  if not is_written then
    show_error((tostring(problem):gsub("^Vim%S-:", "")))
  end
end

--- Makes `:edit!` keep a buffer's text, since there is no file to read it from. Having a reader also
--- lets CTRL-] jump to a name that is no file.
---@param buf integer
---@param placeholder string
---@param group integer
local function keep_text_on_edit(buf, placeholder, group)
  local lines = {}
  vim.api.nvim_create_autocmd("BufUnload", {
    group = group,
    buffer = buf,
    callback = function()
      lines = vim.api.nvim_buf_get_lines(buf, 0, -1, true)
    end,
  })
  vim.api.nvim_create_autocmd("BufReadCmd", {
    group = group,
    pattern = placeholder,
    nested = true,
    callback = function()
      vim.api.nvim_buf_set_lines(buf, 0, -1, true, lines)
      vim.schedule(function()
        vim.bo[buf].modified, vim.bo[buf].filetype = true, vim.fn.fnamemodify(placeholder, ":e")
        show_error(NO_NAME)
      end)
    end,
  })
end

--- Names a level's buffer if it has no name. The extension tells the server its filetype.
---@param buf integer
function M.add_placeholder(buf)
  if vim.api.nvim_buf_get_name(buf) ~= "" then
    return
  end
  local filetype = vim.bo[buf].filetype
  local placeholder = ("%s%d/untitled.%s"):format(SCHEME, buf, filetype)
  local reopen = change_tracking.close_in_servers(buf)
  vim.api.nvim_buf_set_name(buf, placeholder)
  reopen()

  local group = vim.api.nvim_create_augroup("levelsmith.unnamed." .. buf, {})
  local function on(event, callback)
    local options = { group = group, buffer = buf, nested = true, callback = callback }
    vim.api.nvim_create_autocmd(event, options)
  end
  on("BufWriteCmd", write)
  keep_text_on_edit(buf, placeholder, group)
  on("BufFilePre", function()
    reopen = change_tracking.close_in_servers(buf)
  end)
  on("BufFilePost", function()
    vim.api.nvim_del_augroup_by_id(group)
    forget(placeholder)
    if levels.is_level(buf) then
      M.add_placeholder(buf)
    end
    -- Without a name, the servers' answers would go to a stray buffer again.
    if vim.api.nvim_buf_get_name(buf) ~= "" then
      reopen()
    end
  end)
  on("FileType", function()
    if vim.bo[buf].filetype ~= filetype then
      vim.api.nvim_buf_set_name(buf, "")
    end
  end)
end

return M
