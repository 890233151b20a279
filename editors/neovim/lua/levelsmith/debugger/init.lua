-- The rule debugger of a play window. It holds what is open (a move's trace, an explanation over
-- that, and a pointer at a cell) and asks the server for it. The session gives it its turn between
-- the player's keys.
local Explanation = require("levelsmith.debugger.explanation")
local Pointer = require("levelsmith.debugger.pointer")
local Trace = require("levelsmith.debugger.trace")
local breakpoints = require("levelsmith.debugger.breakpoints")

---@class levelsmith.Debugger
---@field session levelsmith.Session
---@field move? integer How many of the run's keys lead to the traced move. Nil with no trace open.
---@field trace? levelsmith.Trace The last that arrived, which stays on show until the next does.
---@field explanation? levelsmith.Explanation
---@field pointer? levelsmith.Pointer
---@field problem? string Why the server gave no trace or no explanation.
---@field note? string[] A note to the user, and its highlight group.
---@field scroll integer How many rows of the text below the board are scrolled off.
---@field is_waiting? boolean Whether keys must wait for the server.
---@field is_outdated? boolean Whether what is open must be asked for again.
---@field private first_line? integer The rule at whose first step the next trace opens.
---@field private cancel? fun()
local Debugger = {}
Debugger.__index = Debugger

---@param session levelsmith.Session
---@return levelsmith.Debugger
function Debugger.new(session)
  return setmetatable({ session = session, scroll = 0 }, Debugger)
end

---@return boolean
function Debugger:is_open()
  return self.move ~= nil or self.pointer ~= nil
end

--- Returns the keys up to the move in question.
---@return string
function Debugger:keys()
  return self.session.run.keys:sub(1, self.move)
end

--- Returns the line to highlight, and the version of the text that it is a line of.
---@return integer? line
---@return integer? version Nil if the line is that of the text as it is now.
function Debugger:rule_line()
  if self.pointer then
    local answer = self.pointer.answer or {}
    return answer.line, answer.version
  elseif self.explanation then
    return self.explanation.rule:line()
  elseif self.trace then
    return self.trace:step().line, self.trace.board.version
  end
end

--- Opens the trace of a move.
---@param move? integer Nil for the move just made.
---@param line? integer The rule at whose first step to open it.
function Debugger:open_trace(move, line)
  self:close_pointer()
  self.move, self.first_line, self.is_outdated = move or #self.session.run.keys, line, true
end

--- Explains a rule in the traced move, or else in the move just made.
---@param line integer
function Debugger:explain(line)
  self:close_explanation()
  self.explanation = Explanation.new(self.session.run.level.buf, line)
  self:open_trace(self.move)
end

--- Shows what last changed a cell.
---@param cell levelsmith.Point
---@param has_keys boolean Whether the movement keys are to move the pointer.
function Debugger:point_at(cell, has_keys)
  self:close_pointer()
  self.pointer = Pointer.new(cell, has_keys)
  self:ask_who()
end

function Debugger:close_pointer()
  if self.pointer then
    self.pointer:stop()
    self.pointer = nil
  end
end

function Debugger:close_explanation()
  if self.explanation then
    self.explanation.rule:remove()
    self.explanation, self.problem = nil, self.trace == nil and self.problem or nil
  end
end

function Debugger:close()
  if self.cancel then
    self.cancel()
  end
  self:close_pointer()
  self:close_explanation()
  self.move, self.trace, self.problem, self.note = nil, nil, nil, nil
  self.is_waiting, self.is_outdated = false, false
end

--- Sends a request that keys wait for, and then lets the session go on.
---@private
---@param name "trace"|"why"|"play"
---@param params table
---@param callback fun(answer: any) Gets nil if there is a problem.
function Debugger:request(name, params, callback)
  local level = self.session.run.level
  self.is_waiting, self.problem = true, nil
  self.cancel = level:request(name, params, function(answer, error_message)
    self.is_waiting = false
    if not answer then
      self.problem = error_message or level.GONE
    elseif answer.version ~= level.board.version then
      -- The session is about to replay the run in the new text, and this is then asked again.
      self.problem, answer = "The text has changed.", nil
    end
    callback(answer)
    self.session:refresh()
  end)
end

function Debugger:ask_who()
  if self.pointer then
    local step = self.trace and self.trace.index - 1
    self.pointer:ask(self.session.run.level, self:keys(), step, function()
      self.session:refresh()
    end)
  end
end

---@private
function Debugger:ask_why()
  local explanation, trace = self.explanation, self.trace
  local line = explanation and explanation.rule:line()
  if not (explanation and trace) then
    return self:ask_who()
  elseif not vim.list_contains(trace.board.ruleLines or {}, line) then
    self:close_explanation()
    self.note = { "The rule that was explained is gone.", "LevelsmithLost" }
    return self:ask_who()
  end
  self:request("why", { keys = self:keys(), line = line }, function(answer)
    explanation.answer = answer
    if answer then
      explanation:choose(1, trace)
    end
    self:ask_who()
  end)
end

--- Asks the server for whatever is open.
function Debugger:load()
  self.is_outdated = false
  if not self.move then
    return self:ask_who()
  end
  local keys, board, old = self:keys(), self.session.run.level.board, self.trace
  self:request("trace", { keys = keys }, function(answer)
    self.trace = answer and Trace.new(answer, keys, board)
    if self.trace then
      local first = self.first_line and self.trace:find_firing({ self.first_line }, 0)
      self.trace:go_to(first or (old and old.keys == keys and old.index) or 1)
      self.first_line = nil
    end
    self:ask_why()
  end)
end

--- Goes to the trace of a later or an earlier move: along the route if the run keeps to one, or
--- else among the run's keys.
---@param count integer
function Debugger:change_move(count)
  local run, stepper = self.session.run, self.session.stepper
  local move = math.max(0, math.min(self.move + count, #run.keys))
  if stepper and stepper:keys() == run.keys then
    stepper:step(self.move + count - #run.keys)
    move = #stepper:keys()
    run:jump_to(stepper:keys())
  end
  if move == self.move then
    self.note = { count > 0 and "There is no later move." or "There is no earlier move." }
  else
    self:open_trace(move)
  end
end

--- Goes to the next step at a breakpoint, in this move or a later one of the run, or else back to
--- play.
function Debugger:continue()
  local run, trace = self.session.run, self.trace
  local lines = breakpoints.lines(run.level.buf)
  local index = trace and trace:find_firing(lines, trace.index)
  if trace and index then
    return trace:go_to(index)
  elseif self.move == #run.keys then
    return self:close()
  end
  local params = { keys = run.keys, breakpoints = lines, breakFrom = self.move }
  self:request("play", params, function(state)
    if state and state.stoppedAt then
      self:open_trace(state.stoppedAt.keys, state.stoppedAt.line)
    elseif state then
      self:close()
    end
  end)
end

return Debugger
