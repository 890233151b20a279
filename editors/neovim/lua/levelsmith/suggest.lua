-- Runs the transformer on a level, and applies the result that is chosen.
local Float = require("levelsmith.float")
local LevelHandle = require("levelsmith.level_handle")
local preview = require("levelsmith.preview")
local progress = require("levelsmith.progress")
local selection = require("levelsmith.selection")
local server = require("levelsmith.server")

local M = {}

local MAX_DIGIT = 9
local SEARCH_LEGEND = { { "s", "stop, and show the best so far" }, { "q", "cancel" } }
local IDLE_LEGEND = { { "r", "search again" }, { "q", "close" } }

---@class levelsmith.SuggestWindow
---@field level levelsmith.LevelHandle
---@field params { script: string, range: lsp.Range? }
---@field float levelsmith.Float
---@field message string Shown while there are no results.
---@field response? levelsmith.SuggestResponse
---@field chosen integer
---@field stop? fun() Cancels the search. Set only while it runs.
---@field token? lsp.ProgressToken The search's progress token, once progress has begun.
local SuggestWindow = {}
SuggestWindow.__index = SuggestWindow

function SuggestWindow:draw()
  if self.response then
    return self.float:show(preview.lines(self.level.board, self.response, self.chosen), self.chosen)
  end
  local keys = self.stop and SEARCH_LEGEND or IDLE_LEGEND
  local lines = Float.paragraph(self.message)
  lines[#lines + 1] = {}
  self.float:show(vim.list_extend(lines, Float.legend(keys)))
end

---@param message string
function SuggestWindow:show_message(message)
  self.response, self.message = nil, message
  self:draw()
end

function SuggestWindow:cancel()
  if self.stop then
    self.stop()
    self.stop, self.token = nil, nil
  end
end

--- Ends the search early and keeps its results so far. Cancelling the progress, rather than the
--- request, makes the server answer early.
function SuggestWindow:finish_early()
  if self.token then
    self.level.client:notify("window/workDoneProgress/cancel", { token = self.token })
  end
end

function SuggestWindow:search()
  self:cancel()
  local stop_progress = progress.follow(self.level.client, "^Suggesting", function(token, message)
    self.token = token
    if message then
      self:show_message("Searching… " .. message)
    end
  end)
  local cancel = self.level:request("suggest", self.params, function(response, error_message)
    self:cancel()
    if response and response.version ~= self.level.board.version then
      self:show_message("The file has changed. Close this window, and ask again.")
    elseif response and #response.results > 0 then
      self.response, self.chosen = response, 1
      self:draw()
    else
      self:show_message(
        error_message or ("Nothing to suggest. " .. (response and response.summary or ""))
      )
    end
  end)
  self.stop = function()
    stop_progress()
    cancel()
  end
  self:show_message("Searching…")
end

---@param index integer
function SuggestWindow:choose(index)
  if self.response and self.response.results[index] then
    self.chosen = index
    self:draw()
  end
end

function SuggestWindow:apply()
  if not self.response then
    return
  end
  self.float:close()
  ---@type string?
  local refusal = "the file has changed since the search. Search again."
  if self.level:is_current(self.response) then
    refusal = self.level:apply(self.response.results[self.chosen].edit)
  end
  if refusal then
    server.notify(refusal, vim.log.levels.WARN)
  end
end

function SuggestWindow:map_keys()
  self.float:map({ "j", "<Down>", "<Tab>" }, "Show the next suggestion", function()
    self:choose(self.chosen + 1)
  end)
  self.float:map({ "k", "<Up>", "<S-Tab>" }, "Show the previous suggestion", function()
    self:choose(self.chosen - 1)
  end)
  for index = 1, MAX_DIGIT do
    self.float:map({ tostring(index) }, "Show that suggestion", function()
      self:choose(index)
    end)
  end
  self.float:map({ "<CR>" }, "Apply the suggestion", function()
    self:apply()
  end)
  self.float:map({ "s" }, "Stop, and show the best so far", function()
    self:finish_early()
  end)
  self.float:map({ "r" }, "Search again", function()
    self:search()
  end)
end

---@param level levelsmith.LevelHandle
---@param script string
---@param range? lsp.Range
local function open(level, script, range)
  local params = { script = script, range = range }
  local window = setmetatable({ level = level, params = params, chosen = 1 }, SuggestWindow)
  window.float = Float.open(("%s · %s"):format(level:title(), script), function()
    window:draw()
  end, function()
    window:cancel()
  end)
  window:map_keys()
  window:search()
end

---@param level levelsmith.LevelHandle
---@param script? string If nil, the user picks one from a menu.
---@param range? lsp.Range
local function pick_script_and_open(level, script, range)
  if #level.board.scripts == 0 then
    local reason = "there are suggestions only for ice and PuzzleScript levels that load."
    server.notify(reason, vim.log.levels.WARN)
  elseif script then
    open(level, script, range)
  else
    vim.ui.select(level.board.scripts, {
      prompt = ("Suggest for %s:"):format(level:in_words()),
      format_item = function(item)
        return ("%s: %s"):format(item.name, item.purpose)
      end,
    }, function(item)
      if item then
        -- Defer opening, because the picker's window may still be closing and would take the cursor
        -- from ours.
        vim.schedule_wrap(open)(level, item.name, range)
      end
    end)
  end
end

---@param script? string
---@param lines? integer[] The first and last lines that may change, counted from 1.
function M.start(script, lines)
  local level = LevelHandle.find(lines and { position = { line = lines[1] - 1, character = 0 } })
  if level then
    local encoding = level.client.offset_encoding
    pick_script_and_open(
      level,
      script,
      lines and selection.range_of_lines(lines[1], lines[2], encoding)
    )
  end
end

--- Handles the suggest command of lenses and code actions here, because the server's own dialogue
--- shows no boards.
---@param command lsp.Command
function M.on_command(command)
  local argument = command.arguments[1] --[[@as table]]
  local level = LevelHandle.find({ level = argument.level, position = argument.position })
  if level then
    pick_script_and_open(level, argument.script, argument.range)
  end
end

return M
