-- Gives keys their meaning in the debugger, by what is open.
local breakpoints = require("levelsmith.debugger.breakpoints")
local picture = require("levelsmith.debugger.picture")
local render = require("levelsmith.render")
local rules = require("levelsmith.debugger.rules")

local M = {}

--- How many rows CTRL-D and CTRL-U scroll the text below the board.
local SCROLL_ROWS = 2

---@alias levelsmith.DebuggerAction fun(debugger: levelsmith.Debugger, count: integer)

--- Returns an action that does nothing until there is a trace.
---@param action fun(trace: levelsmith.Trace, count: integer, debugger: levelsmith.Debugger)
---@return levelsmith.DebuggerAction
local function with_trace(action)
  return function(debugger, count)
    if debugger.trace then
      action(debugger.trace, count, debugger)
    end
  end
end

---@param direction 1|-1
---@return levelsmith.DebuggerAction
local function step(direction)
  return with_trace(function(trace, count)
    trace:go_to(trace.index + direction * count)
  end)
end

---@param index number
---@return levelsmith.DebuggerAction
local function go_to(index)
  return with_trace(function(trace)
    trace:go_to(index)
  end)
end

---@param direction 1|-1
---@return levelsmith.DebuggerAction
local function skip_rule(direction)
  return with_trace(function(trace, count, debugger)
    for _ = 1, count do
      if not trace:skip_rule(direction) then
        local side = direction > 0 and "after" or "before"
        debugger.note = { ("No other rule fires %s this step."):format(side) }
        return
      end
    end
  end)
end

---@param direction 1|-1
---@return levelsmith.DebuggerAction
local function change_move(direction)
  return function(debugger, count)
    debugger:change_move(direction * count)
  end
end

---@param direction 1|-1
---@return levelsmith.DebuggerAction
local function choose_reason(direction)
  return with_trace(function(trace, count, debugger)
    local explanation = debugger.explanation
    if explanation and explanation.answer then
      explanation:choose(explanation.chosen + direction * count, trace)
    end
  end)
end

---@type levelsmith.DebuggerAction
local function apply_fix(debugger, number)
  local answer = debugger.explanation.answer
  local fix = answer and answer.fixes[number]
  if not fix then
    debugger.note = { "There is no such fix.", "LevelsmithLost" }
    return
  end
  local refusal = debugger.session.run.level:apply(fix.edit)
  debugger.note = refusal and { refusal, "LevelsmithLost" }
    or { "Applied: " .. fix.title, "LevelsmithWon" }
end

---@type levelsmith.DebuggerAction
local function toggle_breakpoint(debugger)
  local buf, line = debugger.session.run.level.buf, debugger:rule_line()
  if not line then
    debugger.note = { "This step has no rule to stop at.", "LevelsmithLost" }
  elseif not breakpoints.remove(buf, line) then
    breakpoints.add(buf, line)
  end
end

---@param right integer
---@param down integer
---@return levelsmith.DebuggerAction
local function move_pointer(right, down)
  return function(debugger, count)
    local cells, _, viewport = picture.of(debugger)
    debugger.pointer:move(right * count, down * count, render.screen(cells, viewport))
    debugger:ask_who()
  end
end

---@type levelsmith.DebuggerAction
local function start_pointing(debugger)
  local cells, _, viewport = picture.of(debugger)
  local screen = render.screen(cells, viewport)
  local middle = {
    x = screen.x + math.floor(screen.width / 2),
    y = screen.y + math.floor(screen.height / 2),
  }
  local centre = viewport.centre
  debugger:point_at(centre and render.is_on(screen, centre) and centre or middle, true)
end

---@param name "open_trace"|"continue"|"close"|"close_explanation"|"close_pointer"
---@return levelsmith.DebuggerAction
local function method(name)
  return function(debugger)
    debugger[name](debugger)
  end
end

--- The actions of each mode, by key.
---@type table<string, table<string, levelsmith.DebuggerAction>>
local MODES = {
  play = { t = method("open_trace"), i = start_pointing },
  trace = {
    j = step(1),
    k = step(-1),
    J = skip_rule(1),
    K = skip_rule(-1),
    gg = go_to(1),
    G = go_to(math.huge),
    n = change_move(1),
    p = change_move(-1),
    b = toggle_breakpoint,
    c = method("continue"),
    i = start_pointing,
    t = method("close"),
    ["<Esc>"] = method("close"),
  },
  explanation = {
    j = choose_reason(1),
    k = choose_reason(-1),
    f = apply_fix,
    n = change_move(1),
    p = change_move(-1),
    b = toggle_breakpoint,
    c = method("close"),
    i = start_pointing,
    t = method("close_explanation"),
    ["<Esc>"] = method("close_explanation"),
  },
  pointer = {
    h = move_pointer(-1, 0),
    j = move_pointer(0, 1),
    k = move_pointer(0, -1),
    l = move_pointer(1, 0),
    i = method("close_pointer"),
    ["<Esc>"] = method("close_pointer"),
  },
}

local ARROWS = { ["<Left>"] = "h", ["<Down>"] = "j", ["<Up>"] = "k", ["<Right>"] = "l" }
local SCROLLS = { ["<C-d>"] = SCROLL_ROWS, ["<C-u>"] = -SCROLL_ROWS }

--- Returns the keys that have a meaning in some mode.
---@return string[]
function M.all()
  return vim.tbl_keys(vim.tbl_extend("keep", ARROWS, SCROLLS, unpack(vim.tbl_values(MODES))))
end

---@param debugger levelsmith.Debugger
---@return "play"|"trace"|"explanation"|"pointer"
function M.mode(debugger)
  return (debugger.pointer and debugger.pointer.has_keys and "pointer")
    or (debugger.explanation and "explanation")
    or (debugger.move and "trace")
    or "play"
end

--- Does what a key means to the debugger. Returns false if it is left to the game.
---@param debugger levelsmith.Debugger
---@param key string
---@param count integer
---@return boolean
function M.take(debugger, key, count)
  if SCROLLS[key] then
    debugger.scroll = math.max(0, debugger.scroll + count * SCROLLS[key])
    return true
  end
  debugger.scroll, debugger.note = 0, nil
  local mode = M.mode(debugger)
  -- The answer to a click lasts until the next key.
  if debugger.pointer and mode ~= "pointer" and key ~= "i" then
    debugger:close_pointer()
    if key == "<Esc>" then
      return true
    end
  end
  local action = MODES[mode][ARROWS[key] or key]
  if action and mode == "play" and not debugger.session.run.level.board.ruleLines then
    debugger.session:show_note(rules.NO_DEBUGGER, "LevelsmithNote")
  elseif action then
    action(debugger, count)
  end
  return action ~= nil or mode ~= "play"
end

return M
