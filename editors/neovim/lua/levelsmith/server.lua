-- Finds, starts and talks to the language server.
local levels = require("levelsmith.levels")

local M = {}

M.NAME = "levelsmith"

M.INSTALL_ADVICE = "Run `cargo install --locked --path .` in the levelsmith checkout, "
  .. "or give the binary's path (:help levelsmith-cmd)."

M.NOT_RUNNING = "the server is not running. Try :Levelsmith restart."

local STOP_TIMEOUT_MS = 2000

local warned_of_missing_program = false

---@param message string
---@param level integer
function M.notify(message, level)
  vim.notify("levelsmith: " .. message, level)
end

--- Replaces the JSON nulls in a result with nil. Neovim decodes some as `vim.NIL`, which is true in
--- a condition.
---@param result any
---@return any
function M.without_nulls(result)
  if result == vim.NIL then
    return nil
  end
  for key, value in pairs(type(result) == "table" and result or {}) do
    result[key] = M.without_nulls(value)
  end
  return result
end

--- The program that `cmd` names, or nil where the user starts the server with a function.
---@return string?
function M.program()
  local cmd = vim.lsp.config[M.NAME].cmd
  return type(cmd) == "table" and cmd[1] or nil
end

--- Returns advice for the user if the server's program cannot be run. Neovim itself only logs that.
---@return string?
local function missing_program()
  local program = M.program()
  if program and vim.fn.executable(program) == 0 then
    return ("cannot run `%s`. %s"):format(program, M.INSTALL_ADVICE)
  end
end

---@param buf integer
---@return vim.lsp.Client?
function M.client(buf)
  return vim.lsp.get_clients({ name = M.NAME, bufnr = buf })[1]
end

--- Attaches the server to a buffer that holds a level, starting it if need be.
---@param buf integer
function M.attach(buf)
  if vim.bo[buf].buftype ~= "" then
    return
  end
  levels.detect_filetype(buf)
  if M.client(buf) or not levels.is_level(buf) then
    return
  end
  local problem = missing_program()
  if not problem then
    -- Start through Neovim's own autocommand, which honours all of the user's config and
    -- `vim.lsp.enable(name, false)`.
    vim.api.nvim_buf_call(buf, function()
      vim.cmd("silent doautocmd <nomodeline> nvim.lsp.enable FileType")
    end)
  elseif not warned_of_missing_program then
    warned_of_missing_program = true
    -- Defer the warning, or the message about the file just opened would overwrite it.
    vim.schedule(function()
      M.notify(problem, vim.log.levels.WARN)
    end)
  end
end

function M.attach_all()
  for _, buf in ipairs(vim.api.nvim_list_bufs()) do
    if vim.api.nvim_buf_is_loaded(buf) then
      M.attach(buf)
    end
  end
end

function M.restart()
  local clients = vim.lsp.get_clients({ name = M.NAME })
  for _, client in ipairs(clients) do
    client:stop()
  end
  local function all_gone()
    return #vim.lsp.get_clients({ name = M.NAME }) == 0
  end
  if not vim.wait(STOP_TIMEOUT_MS, all_gone, 10) then
    for _, client in ipairs(clients) do
      client:stop(true)
    end
    vim.wait(STOP_TIMEOUT_MS, all_gone, 10)
  end
  warned_of_missing_program = false
  M.attach_all()
end

--- Returns the buffer that the server knows by a URI, if it is open.
---@param uri string
---@return integer?
function M.buffer_of(uri)
  for _, client in ipairs(vim.lsp.get_clients({ name = M.NAME })) do
    for buf in pairs(client.attached_buffers) do
      if vim.uri_from_bufnr(buf) == uri then
        return buf
      end
    end
  end
end

--- Returns a window's cursor as the server counts.
---@param client vim.lsp.Client
---@param win integer
---@return lsp.Position
function M.cursor(client, win)
  return vim.lsp.util.make_position_params(win, client.offset_encoding).position
end

--- Returns the current buffer's client. If there is none, tells the user why.
---@return vim.lsp.Client?
function M.client_or_warn()
  local buf = vim.api.nvim_get_current_buf()
  local client = M.client(buf)
  if not client then
    local reason = "this buffer is not a level (:help levelsmith-levels)."
    if levels.is_level(buf) then
      reason = missing_program() or M.NOT_RUNNING
    end
    M.notify(reason, vim.log.levels.WARN)
  end
  return client
end

return M
