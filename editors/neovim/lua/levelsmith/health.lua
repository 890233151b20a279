-- :checkhealth levelsmith
local M = {}

local VERSION_TIMEOUT_MS = 5000

local function check_setup()
  if vim.fn.exists("#levelsmith#LspAttach") == 1 then
    vim.health.ok("setup() has run")
  else
    vim.health.warn("setup() has not run", "Add require('levelsmith').setup() to your config.")
  end
end

local function check_program()
  local server = require("levelsmith.server")
  local program = server.program()
  if not program then
    vim.health.info("`cmd` is a function, so the binary was not checked")
    return
  end
  if vim.fn.executable(program) == 0 then
    vim.health.error(("cannot run `%s`"):format(program), server.INSTALL_ADVICE)
    return
  end
  local path = vim.fn.exepath(program)
  local ran, result = pcall(function()
    return vim.system({ path, "--version" }, { text = true }):wait(VERSION_TIMEOUT_MS)
  end)
  local version = ran and (result.stdout or ""):match("^levelsmith %S+")
  if version then
    vim.health.ok(("%s at %s"):format(version, path))
  else
    vim.health.error(
      ("`%s --version` does not name levelsmith"):format(path),
      server.INSTALL_ADVICE
    )
  end
end

local function report_clients()
  local clients = vim.lsp.get_clients({ name = require("levelsmith.server").NAME })
  if #clients == 0 then
    vim.health.info("No server is running. One starts when you open a level.")
  end
  for _, client in ipairs(clients) do
    local buffers = vim.tbl_count(client.attached_buffers)
    local root = client.root_dir or "no project folder"
    vim.health.ok(("A server is attached to %d buffer(s) in %s"):format(buffers, root))
  end
  vim.health.info("The server logs to " .. vim.lsp.log.get_filename())
end

function M.check()
  vim.health.start("levelsmith")
  if vim.fn.has("nvim-0.11") == 0 then
    vim.health.error("levelsmith needs Neovim 0.11 or later")
    return
  end
  check_setup()
  check_program()
  report_clients()
end

return M
