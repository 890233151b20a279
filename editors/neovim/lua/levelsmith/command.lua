-- The :Levelsmith command.
local LevelHandle = require("levelsmith.level_handle")
local debugger = require("levelsmith.debugger.commands")
local focus = require("levelsmith.focus")
local locks = require("levelsmith.locks")
local overlays = require("levelsmith.overlays")
local path = require("levelsmith.path")
local play = require("levelsmith.play")
local routes = require("levelsmith.routes")
local server = require("levelsmith.server")
local spoilers = require("levelsmith.spoilers")
local suggest = require("levelsmith.suggest")
local suggest_arguments = require("levelsmith.suggest.arguments")

local M = {}

--- Gets its first argument, the first and last lines of any range, and all its arguments.
---@alias levelsmith.Subcommand fun(argument: string?, lines: integer[]?, arguments: string[])

--- Returns a function that runs one of the server's commands on the level in view.
---@param command string
---@return fun()
local function server_command(command)
  return function()
    local buf, client = vim.api.nvim_get_current_buf(), server.client_or_warn()
    if client then
      focus.report(buf)
      local arguments = { { uri = vim.uri_from_bufnr(buf), inView = true } }
      client:exec_cmd(
        { title = command, command = command, arguments = arguments },
        { bufnr = buf }
      )
    end
  end
end

local function toggle_spoilers()
  spoilers.are_on = not spoilers.are_on
  path.refresh_all()
  overlays.refresh_all()
  server.notify(spoilers.are_on and "spoilers are on." or "spoilers are off.", vim.log.levels.INFO)
end

---@type levelsmith.Subcommand
local function start_suggest(_, lines, arguments)
  suggest.start(arguments, lines)
end

---@type table<string, levelsmith.Subcommand>
local SUBCOMMANDS = {
  breakpoint = debugger.breakpoint,
  fire = debugger.fire,
  lock = locks.lock,
  overlays = overlays.toggle,
  par = server_command("levelsmith.setPar"),
  path = path.toggle,
  play = play.start,
  restart = server.restart,
  routes = routes.start,
  solution = server_command("levelsmith.insertSolution"),
  solve = server_command("levelsmith.solve"),
  spoilers = toggle_spoilers,
  suggest = start_suggest,
  unlock = locks.unlock,
  why = debugger.why,
}

--- The one word that each of these subcommands may take.
local OPTIONS = { breakpoint = "clear", fire = "any" }

local NAMES = vim.tbl_keys(SUBCOMMANDS)
table.sort(NAMES)

---@param prefix string
---@param line string
---@param column integer
---@return string[]
local function complete(prefix, line, column)
  local before = line:sub(1, column - #prefix)
  local earlier = before:match("L%a*%s+suggest%s+(.*)$")
  local choices = earlier
      and suggest_arguments.choices(prefix, earlier == "", LevelHandle.board_in_view())
    or before:find("L%a*%s+$") and NAMES
    or before:find("%soverlays%s+$") and overlays.IDS
    or { OPTIONS[before:match("(%a+)%s+$")] }
  return vim.tbl_filter(function(choice)
    return vim.startswith(choice, prefix)
  end, choices)
end

---@param call vim.api.keyset.create_user_command.command_args
---@return string?
local function usage_error(call)
  local name = call.fargs[1]
  if not SUBCOMMANDS[name] then
    local problem = name and ("`%s` is no subcommand"):format(name) or "a subcommand is missing"
    return ("%s. Choose from: %s."):format(problem, table.concat(NAMES, ", "))
  elseif name == "suggest" then
    return nil
  elseif name == "lock" or name == "unlock" then
    return #call.fargs > 1 and ("`%s` takes a range, and no argument."):format(name) or nil
  elseif name == "overlays" then
    return (#call.fargs > 2 or call.range > 0) and "`overlays` takes one name and no range." or nil
  elseif name == "play" then
    local is_number = (call.fargs[2] or "1"):find("^[1-9]%d*$")
    local is_wrong = #call.fargs > 2 or call.range > 0 or not is_number
    return is_wrong and "`play` takes a level's number, from 1, and no range." or nil
  elseif OPTIONS[name] then
    local is_option = (call.fargs[2] or OPTIONS[name]) == OPTIONS[name]
    local is_wrong = #call.fargs > 2 or call.range > 0 or not is_option
    return is_wrong and ("`%s` takes only `%s`, and no range."):format(name, OPTIONS[name]) or nil
  elseif #call.fargs > 1 or call.range > 0 then
    return ("`%s` takes no argument and no range."):format(name)
  end
end

---@param call vim.api.keyset.create_user_command.command_args
local function run(call)
  local problem = usage_error(call)
  if problem then
    server.notify(problem, vim.log.levels.WARN)
    return
  end
  local lines = call.range > 0 and { call.line1, call.line2 } or nil
  SUBCOMMANDS[call.fargs[1]](call.fargs[2], lines, vim.list_slice(call.fargs, 2))
end

function M.create()
  vim.api.nvim_create_user_command("Levelsmith", run, {
    desc = "Play, debug, solve, analyse or vary the level in view",
    nargs = "*",
    range = true,
    bar = true,
    complete = complete,
  })
end

return M
