-- Connects the debugger to the play window: its drawing, the mouse, and the menu of rules.
local RuleHighlight = require("levelsmith.debugger.rule_highlight")
local rules = require("levelsmith.debugger.rules")
local view = require("levelsmith.debugger.view")

---@class levelsmith.DebuggerWindow
---@field private float levelsmith.Float
---@field private session levelsmith.Session
---@field private highlight levelsmith.RuleHighlight
local DebuggerWindow = {}
DebuggerWindow.__index = DebuggerWindow

---@param float levelsmith.Float
---@param session levelsmith.Session
---@param buf integer
---@return levelsmith.DebuggerWindow
function DebuggerWindow.new(float, session, buf)
  local highlight = RuleHighlight.new(buf, session.source_win)
  local fields = { float = float, session = session, highlight = highlight }
  local self = setmetatable(fields, DebuggerWindow)
  float:map({ "y" }, "Pick a rule, and say why it did not fire", function()
    self:pick_rule()
  end)
  float:on_click("Say what last changed a cell", function(chunk)
    self:point_at(chunk[3])
  end)
  return self
end

---@package
function DebuggerWindow:pick_rule()
  local session, level = self.session, self.session.run.level
  local lines = level.board.ruleLines
  if not lines or #lines == 0 then
    return session:show_note(lines and "this game has no rules." or rules.NO_DEBUGGER)
  end
  -- Pause, so that the question is still about the move just made when the rule is picked.
  session.clock.is_paused = true
  local function describe(line)
    return rules.quote(level.buf, line)
  end
  self.float:select(lines, { prompt = "Explain the rule:", format_item = describe }, function(line)
    session:enqueue(function()
      if level:is_current(level.board) then
        session.debugger:explain(line)
      else
        session:show_note("the text has changed. Pick the rule again.", "LevelsmithLost")
      end
    end)
  end)
end

---@package
---@param cell? levelsmith.Point
function DebuggerWindow:point_at(cell)
  local debugger = self.session.debugger
  if cell and self.session.run.level.board.ruleLines then
    self.session:enqueue(function()
      debugger:point_at(cell, debugger.pointer ~= nil and debugger.pointer.has_keys)
    end)
  end
end

function DebuggerWindow:show()
  local debugger = self.session.debugger
  self.float:show(view.lines(debugger))
  local line, version = debugger:rule_line()
  -- After an edit, the old answer's line may be another rule's.
  local is_current = not version or self.session.run.level:is_current({ version = version })
  self.highlight:show(is_current and line or nil, self.float)
end

function DebuggerWindow:hide()
  self.highlight:hide()
end

return DebuggerWindow
