-- The server's answer to why a rule did or did not fire, with one of its reasons chosen.
local TrackedLine = require("levelsmith.debugger.tracked_line")

---@class levelsmith.Reason
---@field text string
---@field line? integer
---@field step? integer From 0.
---@field cells levelsmith.Point[]
---@field culprit? levelsmith.Point

---@class levelsmith.WhyAnswer
---@field version integer
---@field fired boolean
---@field summary string
---@field reasons levelsmith.Reason[]
---@field fixes { title: string, edit: lsp.WorkspaceEdit }[]

---@class levelsmith.Explanation
---@field rule levelsmith.TrackedLine
---@field answer? levelsmith.WhyAnswer
---@field chosen integer
local Explanation = {}
Explanation.__index = Explanation

---@param buf integer
---@param line integer
---@return levelsmith.Explanation
function Explanation.new(buf, line)
  return setmetatable({ rule = TrackedLine.new(buf, line), chosen = 1 }, Explanation)
end

---@return levelsmith.Reason?
function Explanation:reason()
  return self.answer and self.answer.reasons[self.chosen]
end

--- Chooses a reason, or the nearest that there is, and goes to the step that shows it.
---@param index integer
---@param trace levelsmith.Trace
function Explanation:choose(index, trace)
  self.chosen = math.max(1, math.min(index, #self.answer.reasons))
  local reason = self:reason()
  local step = reason and reason.step and reason.step + 1
  trace:go_to(step or trace:find_firing({ self.rule:line() }, 0) or 1)
end

return Explanation
