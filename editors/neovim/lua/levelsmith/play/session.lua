-- A game being played: it gives the player's keys their meaning, one after another, and goes from
-- level to level.
local Clock = require("levelsmith.play.clock")
local Run = require("levelsmith.play.run")
local inputs = require("levelsmith.play.inputs")
local overlays = require("levelsmith.overlays")

local OUTLOOK_GROUPS = { solved = "LevelsmithWon", unsolvable = "LevelsmithLost" }

--- An input's letter, or a command of the window.
---@alias levelsmith.PlayInput string|fun(session: levelsmith.Session)

---@class levelsmith.Session
---@field run levelsmith.Run
---@field clock levelsmith.Clock
---@field stepper? levelsmith.RouteStepper The place in a route, if the window shows routes.
---@field note? string[] A note to the player, and its highlight group.
---@field is_at_ending? boolean Whether the player has gone on from the last level.
---@field private source_win integer The window that shows the level's text.
---@field private draw fun()
---@field private queue levelsmith.PlayInput[] What was typed while the run was busy.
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

---@param text string
---@return string
local function sentence(text)
  return (text:gsub("^%l", string.upper):gsub("[%w`)]$", "%0."))
end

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
  return self
end

---@private
---@param text string
---@param group? string
function Session:show_note(text, group)
  self.note = { sentence(text), group }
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
end

---@private
---@param level levelsmith.LevelHandle
function Session:new_run(level)
  if self.run then
    self.run:stop()
  end
  self.run = Run.new(level, {
    on_change = function()
      self:proceed()
      self.draw()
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
end

--- Plays on from an earlier run's keys, under the rules as they are now.
---@param level levelsmith.LevelHandle
---@param keys string
function Session:resume(level, keys)
  self:new_run(level)
  self.clock.is_paused = level.board.tickMs ~= nil
  local note = "Your last run is replayed. :Levelsmith play %d starts afresh."
  self.note = { note:format(level.board.level), "LevelsmithNote" }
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

--- Asks whether the level can still be won. This is a separate request, so that a slow search never
--- holds up a move.
---@private
function Session:search()
  self:stop_search()
  self.searched = self.run.state
  self:show_note("Solving…", "LevelsmithNote")
  local params = { keys = self.run.keys, solve = true }
  self.cancel_search = self.run.level:request("play", params, function(state, error_message)
    local outlook = state and state.outlook
    if not outlook then
      return self:show_note(error_message or "The server has no outlook.", "LevelsmithLost")
    end
    local is_hint = self.wants_hint and outlook.status == "solved"
    local first = is_hint and inputs.ALL[outlook.moves:sub(1, 1)]
    local hint = first and ("Hint: %s. "):format(first.name) or ""
    self:show_note(hint .. sentence(outlook.text), OUTLOOK_GROUPS[outlook.status])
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
  local keys_on_route = stepper and stepper:follow(run.keys, letter)
  if letter == inputs.ACTION and self:can_go_on() then
    self:go_on()
  elseif keys_on_route then
    self:show_route(keys_on_route)
  elseif not inputs.is_taken(run.level.board, letter) then
    self:show_note(("This game has no %s key"):format(inputs.ALL[letter].name), "LevelsmithNote")
  else
    -- Send a held key's repeats together, so that they build up no queue.
    local count = 1
    while self.queue[1] == letter and letter ~= inputs.ACTION and not stepper do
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

--- Does whatever is next once the run is ready for it: a reload, the player's keys, a tick of the
--- clock, or a search.
---@package
function Session:proceed()
  while not self.is_closed and not self.is_busy and (self.is_outdated or self.queue[1]) do
    self.run:skip_turns()
    if not self.run:is_idle() then
      break
    elseif self.is_outdated then
      self.is_outdated = false
      self.run:reload()
    else
      local input = table.remove(self.queue, 1)
      if type(input) == "string" then
        self:take_input(input)
      else
        input(self)
      end
    end
  end
  if self.is_closed or self.is_busy then
    return
  end
  local run = self.run
  local is_playing = run.state and run.state.status == "playing" and #run.messages == 0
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

--- Takes a key of the player's. It gets its meaning only once the keys before it have had theirs.
---@param input levelsmith.PlayInput
function Session:press(input)
  self.queue[#self.queue + 1] = input
  self:proceed()
  self.draw()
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

---@private
---@param keys string
function Session:show_route(keys)
  if keys:sub(1, -2) == self.run.keys and keys ~= "" and #self.run.messages == 0 then
    self.run:play(keys:sub(-1))
  else
    self.run:jump_to(keys)
  end
end

--- Shows the stepper's new place.
function Session:follow_stepper()
  self:forget_note()
  self:show_route(self.stepper:keys())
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

---@private
---@param edit lsp.WorkspaceEdit?
---@param error_message string?
function Session:finish_save(edit, error_message)
  local level = self.run.level
  local refusal = error_message or (edit and level:apply(edit))
  if refusal then
    self:show_note(refusal, "LevelsmithLost")
  elseif edit then
    self.saved_version = vim.lsp.util.buf_versions[level.buf]
    self:show_note("Saved as the solution of " .. level:in_words(), "LevelsmithWon")
  else
    self:show_note("That is the level's solution already.")
  end
end

function Session:save()
  local run = self.run
  if not run.state or run.state.status ~= "won" then
    return self:show_note("Only a win can be saved as the solution.", "LevelsmithLost")
  end
  self.is_busy = true
  local version = vim.lsp.util.buf_versions[run.level.buf]
  run.level:request("edit", { solution = run.state.moves }, function(edit, error_message)
    if version == vim.lsp.util.buf_versions[run.level.buf] then
      self:finish_save(edit, error_message)
    else
      -- Save again once the run has been replayed in the new text.
      self.is_outdated = true
      table.insert(self.queue, 1, Session.save)
    end
    self.is_busy = false
    self:proceed()
  end)
end

return Session
