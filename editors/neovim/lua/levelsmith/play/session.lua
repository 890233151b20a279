-- A game being played: it gives the player's keys their meaning, one after another, and goes from
-- level to level.
local Clock = require("levelsmith.play.clock")
local Debugger = require("levelsmith.debugger")
local Run = require("levelsmith.play.run")
local debugger_keys = require("levelsmith.debugger.keys")
local inputs = require("levelsmith.play.inputs")
local outlook = require("levelsmith.play.outlook")
local overlays = require("levelsmith.overlays")
local save = require("levelsmith.play.save")

--- An input's letter, or a command of the window.
---@alias levelsmith.PlayInput string|fun(session: levelsmith.Session, count: integer)

--- A key that was typed, and its input, which counts unless the debugger takes the key.
---@alias levelsmith.Press { key: string?, count: integer?, input: levelsmith.PlayInput? }

---@class levelsmith.Session
---@field run levelsmith.Run
---@field clock levelsmith.Clock
---@field debugger levelsmith.Debugger
---@field stepper? levelsmith.RouteStepper The place in a route, if the window shows routes.
---@field note? string[] A note to the player, and its highlight group.
---@field is_at_ending? boolean Whether the player has gone on from the last level.
---@field source_win integer The window that shows the level's text.
---@field private draw fun()
---@field private queue levelsmith.Press[] What was typed while the run was busy.
---@field private checks_each_move? boolean Whether to check after each move that a win is possible.
---@field private wants_hint? boolean
---@field private searched? levelsmith.PlayState The state that the last search was from.
---@field private cancel_search? fun()
---@field private is_busy? boolean Whether keys must wait for a save or for the next level.
---@field private is_outdated? boolean Whether the text has changed since the level was fetched.
---@field private saved_version? integer The version of the text that the last save made.
---@field private is_closed? boolean
local Session = {}
Session.__index = Session

--- Creates a session. `start` or `resume` sets it going.
---@param draw fun()
---@param stepper? levelsmith.RouteStepper
---@return levelsmith.Session
function Session.new(draw, stepper)
  local fields = { draw = draw, stepper = stepper, queue = {}, source_win = vim.fn.win_getid() }
  local self = setmetatable(fields, Session)
  self.clock = Clock.new(function()
    self:proceed()
  end)
  self.debugger = Debugger.new(self)
  return self
end

---@param text string
---@param group? string
function Session:show_note(text, group)
  self.note = { text, group }
  self.draw()
end

---@private
function Session:stop_search()
  if self.cancel_search then
    self.cancel_search()
  end
end

function Session:close()
  self.is_closed = true
  self:stop_search()
  self.run:stop()
  self.clock:close()
  self.debugger:close()
end

---@private
---@param level levelsmith.LevelHandle
function Session:new_run(level)
  if self.run then
    self.run:stop()
  end
  self.run = Run.new(level, {
    on_change = function()
      self:refresh()
    end,
    on_breakpoint = function(line, unplayed)
      self.queue = {}
      if self.stepper then
        self.stepper:step(-unplayed)
      end
      self.debugger:open_trace(nil, line)
    end,
    on_checkpoint = function()
      self.note = { "Checkpoint reached.", "LevelsmithWon" }
    end,
    on_error = function(message)
      self.clock.is_paused = true
      self:show_note(message, "LevelsmithLost")
      self:proceed()
    end,
  })
end

--- Plays a level from its messages and its opening turns.
---@param level levelsmith.LevelHandle
function Session:start(level)
  self:new_run(level)
  self.run.messages = self.stepper and {} or vim.list_slice(level.board.messagesBefore)
  self.run:play("")
  self.draw()
end

--- Plays on from an earlier run's keys, under the rules as they are now.
---@param level levelsmith.LevelHandle
---@param keys string
function Session:resume(level, keys)
  self:new_run(level)
  self.clock.is_paused = level.board.tickMs ~= nil
  self.run:jump_to(keys)
end

--- Whether the game has a clock. A route has its ticks among its moves, so it needs none.
---@return boolean
function Session:has_clock()
  return self.run.level.board.tickMs ~= nil and not self.stepper
end

--- Whether the action key leads on from a win, to another level or to the game's ending.
---@return boolean
function Session:can_go_on()
  local run, board = self.run, self.run.level.board
  local has_more = board.levels > 1 or #board.messagesAfter > 0
  local is_won = run:is_settled() and run.state.status == "won"
  return is_won and has_more and not self.stepper and not self.is_at_ending
end

---@private
function Session:go_on()
  local level = self.run.level
  if level.board.level == level.board.levels then
    self.is_at_ending, self.run.messages = true, vim.list_slice(level.board.messagesAfter)
    return
  end
  -- Hold back other keys, since these requests run the event loop while they wait.
  self.is_busy = true
  local next_level, reason = level:sibling(level.board.level + 1)
  if next_level and not self.is_closed then
    next_level:bring_into_view(self.source_win)
    overlays.refresh(level.buf)
  end
  self.is_busy = false
  if not next_level then
    self:show_note(reason, "LevelsmithLost")
  elseif not self.is_closed then
    self:start(next_level)
  end
end

--- Asks whether the level can still be won.
---@private
function Session:search()
  self:stop_search()
  self.searched = self.run.state
  self.cancel_search = outlook.ask(self.run, self.wants_hint, function(note, group)
    self:show_note(note, group)
  end)
end

--- Plays a game's input, or goes on from a message or a win.
---@private
---@param letter string
function Session:take_input(letter)
  local run, stepper = self.run, self.stepper
  if #run.messages > 0 then
    if letter == inputs.ACTION then
      run:dismiss_message()
    end
    return
  elseif self.is_at_ending then
    return
  end
  self:forget_note()
  local is_on_route = stepper and stepper:follow(run.keys, letter)
  if letter == inputs.ACTION and self:can_go_on() then
    self:go_on()
  elseif is_on_route then
    self:follow_stepper(#run.keys)
  elseif not inputs.is_taken(run.level.board, letter) then
    self:show_note(("This game has no %s key"):format(inputs.ALL[letter].name), "LevelsmithNote")
  else
    -- Send a held key's repeats together, so that they build up no queue.
    local count = 1
    while (self.queue[1] or {}).input == letter and letter ~= inputs.ACTION and not stepper do
      table.remove(self.queue, 1)
      count = count + 1
    end
    run:play(letter:rep(count))
  end
end

--- Drops the note and the search for it, as the player moves on.
---@private
function Session:forget_note()
  self:stop_search()
  self.note, self.wants_hint = nil, false
end

---@private
---@param press levelsmith.Press
function Session:take(press)
  local input = press.input
  if press.key and debugger_keys.take(self.debugger, press.key, press.count) then
    return
  elseif type(input) == "string" then
    self:take_input(input)
  elseif input then
    input(self, press.count)
  end
end

--- Does whatever is next once the run is ready for it: a reload, the debugger's requests, the
--- player's keys, a tick of the clock, or a search.
---@package
function Session:proceed()
  local debugger = self.debugger
  while self.is_outdated or debugger.is_outdated or self.queue[1] do
    self.run:skip_turns()
    if self.is_closed or self.is_busy or debugger.is_waiting or not self.run:is_idle() then
      break
    elseif self.is_outdated then
      self.is_outdated, debugger.is_outdated = false, debugger:is_open()
      self.run:reload()
    elseif debugger.is_outdated then
      debugger:load()
    else
      self:take(table.remove(self.queue, 1))
    end
  end
  if self.is_closed or self.is_busy then
    return
  end
  local run = self.run
  local is_playing = run.state and run.state.status == "playing" and #run.messages == 0
  is_playing = is_playing and not debugger:is_open()
  self.clock:set_interval(is_playing and self:has_clock() and run.level.board.tickMs or nil)
  if not (is_playing and run:is_settled()) then
    return
  elseif self.clock:take_tick() then
    run:play(inputs.WAIT)
  elseif (self.checks_each_move or self.wants_hint) and self.searched ~= run.state then
    -- Each tick would cancel the search, so it waits for a pause.
    if self.clock.is_paused or not self:has_clock() then
      self:search()
    end
  end
end

--- Does whatever is next, and draws the window.
function Session:refresh()
  self:proceed()
  self.draw()
end

--- Takes a key of the player's. It gets its meaning only once the keys before it have had theirs.
---@param press levelsmith.Press
function Session:press(press)
  self.queue[#self.queue + 1] = press
  self:refresh()
end

--- Runs a command once the keys before it have had their turn.
---@param command fun()
function Session:enqueue(command)
  self:press({ input = command })
end

--- Replays the run in the text as it is now.
function Session:on_text_changed()
  -- Keep the note that says that the run was saved, through the change that saved it.
  if self.saved_version ~= vim.lsp.util.buf_versions[self.run.level.buf] then
    self:forget_note()
  end
  self.is_outdated = true
  self:proceed()
end

--- Shows the stepper's new place.
---@param played integer The moves before it was moved. Those after them can stop at a breakpoint.
function Session:follow_stepper(played)
  self:forget_note()
  local keys = self.stepper:keys()
  if keys:sub(1, -2) == self.run.keys and keys ~= "" and #self.run.messages == 0 then
    self.run:play(keys:sub(-1))
  else
    self.run:jump_to(keys, #keys > played and played or nil)
  end
end

function Session:toggle_pause()
  self:forget_note()
  self.clock.is_paused = not self.clock.is_paused
end

function Session:toggle_checks()
  self:forget_note()
  self.checks_each_move, self.searched = not self.checks_each_move, nil
  if self.checks_each_move then
    self.clock.is_paused = true
  end
end

function Session:hint()
  self.wants_hint, self.searched, self.clock.is_paused = true, nil, true
end

function Session:save()
  local run = self.run
  if not run.state or run.state.status ~= "won" then
    return self:show_note("Only a win can be saved as the solution.", "LevelsmithLost")
  end
  self.is_busy = true
  save.write(run.level, run.state.moves, function(result)
    if result then
      self.saved_version = result.version
      self:show_note(result.note, result.group)
    else
      -- Save again once the run has been replayed in the new text.
      self.is_outdated = true
      table.insert(self.queue, 1, { input = Session.save })
    end
    self.is_busy = false
    self:proceed()
  end)
end

return Session
