-- Plays a level in a floating window. The server replays the keys, so no rule of play is here.
local Float = require("levelsmith.float")
local Subject = require("levelsmith.subject")
local picture = require("levelsmith.picture")
local server = require("levelsmith.server")

local M = {}

--- By the letter that the server knows each input as.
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

local OUTLOOK_GROUPS = { solved = "LevelsmithWon", unsolvable = "LevelsmithLost" }

---@class levelsmith.Position
---@field version integer
---@field status "playing"|"won"|"lost"
---@field cause? string
---@field moves string
---@field par? integer
---@field health? integer
---@field cells levelsmith.Cells
---@field outlook? { status: string, moves: string?, text: string }

---@class levelsmith.Run
---@field subject levelsmith.Subject
---@field float levelsmith.Float
---@field keys string
---@field accepted_keys? string Those of the last replay that was not refused.
---@field position? levelsmith.Position
---@field centre? levelsmith.Point
---@field note? string[] A message, and its highlight group.
---@field is_watching? boolean Each move is followed by a search.
---@field wants_hint? boolean
---@field wants_saving? boolean
---@field is_replaying? boolean
---@field cancel_search? fun()
local Run = {}
Run.__index = Run

---@param position levelsmith.Position
---@return levelsmith.Line
local function figures(position)
  local count = #position.moves
  local is_over_par = position.par and count > position.par
  return {
    { count == 1 and "1 move" or count .. " moves", is_over_par and "LevelsmithLost" or nil },
    { position.par and " · par " .. position.par or "" },
    { position.health and " · health " .. position.health or "" },
  }
end

---@param position levelsmith.Position
---@return string[]
local function ending(position)
  if position.status == "lost" then
    return { "Lost: " .. position.cause .. ".", "LevelsmithLost" }
  end
  return position.status == "won" and { "Won!", "LevelsmithWon" } or { "" }
end

function Run:draw()
  local position, board = self.position, self.subject.board
  local below = Float.paragraph(unpack(self.note or position and ending(position) or { "" }))
  vim.list_extend(below, Float.legend(LEGEND))
  local lines = { position and figures(position) or {}, {} }
  local columns, rows = Float.room()
  local drawn = picture.draw((position or board).cells, board.sprites, {
    columns = columns,
    rows = rows - #lines - #below - 1,
    centre = self.centre,
    labels = picture.labels(board),
  })
  vim.list_extend(lines, drawn)
  lines[#lines + 1] = {}
  self.float:show(vim.list_extend(lines, below))
end

---@param text? string
---@param group? string
function Run:say(text, group)
  self.note = text and { text, group }
  self:draw()
end

function Run:stop_search()
  if self.cancel_search then
    self.cancel_search()
  end
end

--- A request of its own, so that a slow search never holds up a move.
function Run:search()
  self:stop_search()
  self:say("Solving…", "LevelsmithNote")
  local params = { keys = self.keys, solve = true }
  self.cancel_search = self.subject:ask("play", params, function(position, refusal)
    local outlook = position and position.outlook
    if not outlook then
      return self:say(refusal, "LevelsmithLost")
    end
    local first = self.wants_hint and outlook.status == "solved" and INPUTS[outlook.moves:sub(1, 1)]
    local hint = first and ("Hint: %s. "):format(first.name) or ""
    self:say(hint .. outlook.text:gsub("^%l", string.upper) .. ".", OUTLOOK_GROUPS[outlook.status])
  end)
end

function Run:save()
  if self.position.status ~= "won" then
    return self:say("Only a win can be saved as the solution.", "LevelsmithLost")
  end
  self.subject:ask("edit", { solution = self.position.moves }, function(edit, refusal)
    if refusal then
      self:say(refusal, "LevelsmithLost")
    elseif edit then
      self.subject:apply(edit)
      self:say("Saved as the level's solution.", "LevelsmithWon")
    else
      self:say("That is the level's solution already.")
    end
  end)
end

--- Shows a position, and does what was asked for while it was on its way.
---@param position levelsmith.Position
function Run:arrive(position)
  local before = self.position or self.subject.board
  self.centre = picture.place_of_change(before.cells, position.cells) or self.centre
  self.position = position
  self:say(nil)
  if self.is_replaying then
    return
  elseif self.wants_saving then
    self.wants_saving = false
    self:save()
  elseif position.status == "playing" and (self.is_watching or self.wants_hint) then
    self:search()
  end
end

--- Cells point into the sprites of their own version of the text, so an edit needs new ones.
function Run:reload()
  self.subject:ask("board", {}, function(board, refusal)
    self.is_replaying = false
    if not board then
      return self:say(refusal or "The level's grid is broken.", "LevelsmithLost")
    end
    self.subject.board, self.position = board, nil
    self:replay()
  end)
end

--- Has one request out at a time, so that a held key builds no queue.
function Run:replay()
  self:stop_search()
  if self.is_replaying or not self.float:is_open() then
    return
  end
  self.is_replaying = true
  local keys = self.keys
  self.subject:ask("play", { keys = keys }, function(position, refusal)
    if position and position.version ~= self.subject.board.version then
      return self:reload()
    end
    self.is_replaying = false
    if not position then
      -- Every later replay would meet the refused key again.
      self.keys = self.accepted_keys or ""
      return self:say(refusal or "This file is no longer a level.", "LevelsmithLost")
    end
    self.accepted_keys = keys
    if keys ~= self.keys then
      self:replay()
    end
    self:arrive(position)
  end)
end

function Run:map_keys()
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
      self.keys, self.wants_hint = self.keys .. letter, false
    end)
  end
  map({ "w" }, "Say after each move whether the level can be won", function()
    self.is_watching, self.wants_hint = not self.is_watching, false
  end)
  map({ "?" }, "Show the next move of a solution", function()
    self.wants_hint = true
  end)
  map({ "s" }, "Save a win as the solution", function()
    self.wants_saving = true
  end)
end

function M.start()
  local subject = Subject.find()
  if not subject then
    return
  elseif not subject.board.isPlayable then
    local reason = "this level cannot be played. Ice and PuzzleScript levels without errors can."
    server.notify(reason, vim.log.levels.WARN)
    return
  end
  local run = setmetatable({ subject = subject, keys = "", centre = subject.board.cursor }, Run)
  run.float = Float.open(subject.board.name, function()
    run:draw()
  end, function()
    run:stop_search()
  end)
  run:map_keys()
  run:draw()
  run:replay()
end

return M
