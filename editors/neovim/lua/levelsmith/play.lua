-- Plays a level in a floating window. The server replays the keys, so this has no game rules.
local Float = require("levelsmith.float")
local LevelHandle = require("levelsmith.level_handle")
local render = require("levelsmith.render")
local server = require("levelsmith.server")

local M = {}

--- The game's inputs, keyed by the character that the server uses for each.
local INPUTS = {
  U = { name = "↑ up", keys = { "k", "<Up>" } },
  D = { name = "↓ down", keys = { "j", "<Down>" } },
  L = { name = "← left", keys = { "h", "<Left>" } },
  R = { name = "→ right", keys = { "l", "<Right>" } },
  X = { name = "action", keys = { "x", "<Space>", "<CR>" } },
  Z = { name = "undo", keys = { "u", "z" } },
  ["!"] = { name = "restart", keys = { "r" } },
  ["."] = { name = "wait", keys = { "." } },
}

local LEGEND = {
  { "hjkl", "move" },
  { "x", "action" },
  { "u", "undo" },
  { "r", "restart" },
  { "q", "quit" },
  { "w", "still winnable?" },
  { "?", "hint" },
  { "s", "save as solution" },
}

local ROUTE_LEGEND = { { "n p", "next, previous move" }, { "] [", "next, previous route" } }

local OUTLOOK_GROUPS = { solved = "LevelsmithWon", unsolvable = "LevelsmithLost" }

---@class levelsmith.PlayState
---@field version integer
---@field status "playing"|"won"|"lost"
---@field cause? string
---@field moves string
---@field par? integer
---@field health? integer
---@field cells levelsmith.Cells
---@field outlook? { status: string, moves: string?, text: string }

---@class levelsmith.PlayWindow
---@field level levelsmith.LevelHandle
---@field float levelsmith.Float
---@field keys string
---@field stepper? levelsmith.RouteStepper The place in a route, if the window shows routes.
---@field accepted_keys? string The keys of the last replay that the server accepted.
---@field state? levelsmith.PlayState
---@field centre? levelsmith.Point
---@field message? string[] A message, and its highlight group.
---@field checks_each_move? boolean Whether to check after each move that a win is still possible.
---@field wants_hint? boolean
---@field wants_save? boolean
---@field is_replaying? boolean
---@field cancel_search? fun()
local PlayWindow = {}
PlayWindow.__index = PlayWindow

---@param state levelsmith.PlayState
---@return levelsmith.Line
local function stats_line(state)
  local count = #state.moves
  local is_over_par = state.par and count > state.par
  return {
    { count == 1 and "1 move" or count .. " moves", is_over_par and "LevelsmithLost" or nil },
    { state.par and " · par " .. state.par or "" },
    { state.health and " · health " .. state.health or "" },
  }
end

---@param state levelsmith.PlayState
---@return string[]
local function outcome_message(state)
  if state.status == "lost" then
    return { "Lost: " .. state.cause .. ".", "LevelsmithLost" }
  end
  return state.status == "won" and { "Won!", "LevelsmithWon" } or { "" }
end

function PlayWindow:draw()
  local state, board = self.state, self.level.board
  local below = Float.paragraph(unpack(self.message or state and outcome_message(state) or { "" }))
  local lines = {}
  if self.stepper then
    lines = self.stepper:lines(self.keys)
    vim.list_extend(below, Float.legend(ROUTE_LEGEND))
  end
  vim.list_extend(below, Float.legend(LEGEND))
  vim.list_extend(lines, { state and stats_line(state) or {}, {} })
  local columns, rows = Float.max_size()
  local drawn = render.draw((state or board).cells, board.sprites, {
    columns = columns,
    rows = rows - #lines - #below - 1,
    centre = self.centre,
    labels = render.labels(board),
  })
  vim.list_extend(lines, drawn)
  lines[#lines + 1] = {}
  self.float:show(vim.list_extend(lines, below))
end

---@param text? string
---@param group? string
function PlayWindow:show_message(text, group)
  self.message = text and { text, group }
  self:draw()
end

function PlayWindow:stop_search()
  if self.cancel_search then
    self.cancel_search()
  end
end

--- Asks whether the level can still be won. This is a separate request, so that a slow search never
--- holds up a move.
function PlayWindow:search()
  self:stop_search()
  self:show_message("Solving…", "LevelsmithNote")
  local params = { keys = self.keys, solve = true }
  self.cancel_search = self.level:request("play", params, function(state, error_message)
    local outlook = state and state.outlook
    if not outlook then
      return self:show_message(error_message, "LevelsmithLost")
    end
    local first = self.wants_hint and outlook.status == "solved" and INPUTS[outlook.moves:sub(1, 1)]
    local hint = first and ("Hint: %s. "):format(first.name) or ""
    self:show_message(
      hint .. outlook.text:gsub("^%l", string.upper) .. ".",
      OUTLOOK_GROUPS[outlook.status]
    )
  end)
end

function PlayWindow:save()
  if self.state.status ~= "won" then
    return self:show_message("Only a win can be saved as the solution.", "LevelsmithLost")
  end
  self.level:request("edit", { solution = self.state.moves }, function(edit, error_message)
    if error_message then
      self:show_message(error_message, "LevelsmithLost")
    elseif edit then
      self.level:apply(edit)
      self:show_message("Saved as the level's solution.", "LevelsmithWon")
    else
      self:show_message("That is the level's solution already.")
    end
  end)
end

--- Shows a new state, then runs any save or search that the user asked for while it was pending.
---@param state levelsmith.PlayState
function PlayWindow:show_state(state)
  local before = self.state or self.level.board
  self.centre = render.changed_cell(before.cells, state.cells) or self.centre
  self.state = state
  self:show_message(nil)
  if self.is_replaying then
    return
  elseif self.wants_save then
    self.wants_save = false
    self:save()
  elseif state.status == "playing" and (self.checks_each_move or self.wants_hint) then
    self:search()
  end
end

--- Fetches the board again after an edit, then replays. Cells index the sprites of their own
--- version of the text, so the old sprites no longer match.
function PlayWindow:reload()
  self.level:request("board", {}, function(board, error_message)
    self.is_replaying = false
    if not board then
      return self:show_message(error_message or "The level's grid is broken.", "LevelsmithLost")
    end
    self.level.board, self.state = board, nil
    self:replay()
  end)
end

--- Asks the server to replay all the keys. Only one request is in flight at a time, so that a held
--- key cannot build up a queue.
function PlayWindow:replay()
  self:stop_search()
  if self.is_replaying or not self.float:is_open() then
    return
  end
  self.is_replaying = true
  local keys = self.keys
  self.level:request("play", { keys = keys }, function(state, error_message)
    if state and state.version ~= self.level.board.version then
      return self:reload()
    end
    self.is_replaying = false
    if not state then
      -- Drop the refused keys, or every later replay would fail on them again.
      self.keys = self.accepted_keys or ""
      return self:show_message(error_message or "This file is no longer a level.", "LevelsmithLost")
    end
    self.accepted_keys = keys
    if keys ~= self.keys then
      self:replay()
    end
    self:show_state(state)
  end)
end

function PlayWindow:map_keys()
  ---@param keys string[]
  ---@param description string
  ---@param change fun()
  local function map(keys, description, change)
    self.float:map(keys, description, function()
      change()
      self:replay()
    end)
  end
  for letter, input in pairs(INPUTS) do
    map(input.keys, input.name, function()
      local stepper = self.stepper
      local keys_on_route = stepper and stepper:follow(self.keys, letter)
      self.keys, self.wants_hint = keys_on_route or self.keys .. letter, false
    end)
  end
  map({ "w" }, "Say after each move whether the level can be won", function()
    self.checks_each_move, self.wants_hint = not self.checks_each_move, false
  end)
  map({ "?" }, "Show the next move of a solution", function()
    self.wants_hint = true
  end)
  map({ "s" }, "Save a win as the solution", function()
    self.wants_save = true
  end)
end

---@param stepper levelsmith.RouteStepper
function PlayWindow:map_route_keys(stepper)
  ---@param key string
  ---@param description string
  ---@param change fun(stepper: levelsmith.RouteStepper, count: integer)
  ---@param direction integer
  local function map(key, description, change, direction)
    self.float:map({ key }, description, function()
      change(stepper, direction * vim.v.count1)
      self.keys, self.wants_hint = stepper:keys(), false
      self:replay()
    end)
  end
  map("n", "Make the route's next move", stepper.step, 1)
  map("p", "Take the route's last move back", stepper.step, -1)
  map("]", "Show the next route", stepper.switch, 1)
  map("[", "Show the previous route", stepper.switch, -1)
end

---@param level levelsmith.LevelHandle
---@param stepper? levelsmith.RouteStepper
function M.open(level, stepper)
  local window = setmetatable(
    { level = level, stepper = stepper, keys = "", centre = level.board.cursor },
    PlayWindow
  )
  window.float = Float.open(level.board.name, function()
    window:draw()
  end, function()
    window:stop_search()
  end)
  window:map_keys()
  if stepper then
    window:map_route_keys(stepper)
  end
  window:draw()
  window:replay()
end

function M.start()
  local level = LevelHandle.find()
  if not level then
    return
  elseif not level.board.isPlayable then
    local reason = "this level cannot be played. Ice and PuzzleScript levels without errors can."
    server.notify(reason, vim.log.levels.WARN)
    return
  end
  M.open(level)
end

return M
