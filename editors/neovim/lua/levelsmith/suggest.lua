-- Runs the transformer on a level, and applies the result that is chosen.
local Float = require("levelsmith.float")
local Subject = require("levelsmith.subject")
local preview = require("levelsmith.preview")
local region = require("levelsmith.region")
local server = require("levelsmith.server")

local M = {}

local MAX_DIGIT = 9
local SEARCH_LEGEND = { { "s", "stop, and show the best so far" }, { "q", "cancel" } }
local IDLE_LEGEND = { { "r", "search again" }, { "q", "close" } }

---@class levelsmith.Hunt
---@field subject levelsmith.Subject
---@field params { script: string, range: lsp.Range? }
---@field float levelsmith.Float
---@field message string Shown while there are no results.
---@field harvest? levelsmith.Harvest
---@field chosen integer
---@field stop? fun() Set while the search runs.
---@field token? lsp.ProgressToken Of the search's progress, once that has begun.
local Hunt = {}
Hunt.__index = Hunt

function Hunt:draw()
  if self.harvest then
    return self.float:show(
      preview.lines(self.subject.board, self.harvest, self.chosen),
      self.chosen
    )
  end
  local keys = self.stop and SEARCH_LEGEND or IDLE_LEGEND
  local lines = Float.paragraph(self.message)
  lines[#lines + 1] = {}
  self.float:show(vim.list_extend(lines, Float.legend(keys)))
end

---@param message string
function Hunt:say(message)
  self.harvest, self.message = nil, message
  self:draw()
end

function Hunt:cancel()
  if self.stop then
    self.stop()
    self.stop, self.token = nil, nil
  end
end

--- The server answers early when the progress is cancelled, rather than the request.
function Hunt:cut_short()
  if self.token then
    self.subject.client:notify("window/workDoneProgress/cancel", { token = self.token })
  end
end

--- Shows the server's reports on this search, and not those on solving in the background.
---@return integer autocommand
function Hunt:follow_progress()
  return vim.api.nvim_create_autocmd("LspProgress", {
    callback = function(event)
      local report = event.data.params
      if event.data.client_id ~= self.subject.client.id then
        return
      end
      if report.value.kind == "begin" and report.value.title:find("^Suggesting") then
        self.token = report.token
      end
      if report.token == self.token and report.value.message then
        self:say("Searching… " .. report.value.message)
      end
    end,
  })
end

function Hunt:search()
  self:cancel()
  local autocommand = self:follow_progress()
  local cancel = self.subject:ask("suggest", self.params, function(harvest, refusal)
    self:cancel()
    if harvest and harvest.version ~= self.subject.board.version then
      self:say("The file has changed. Close this window, and ask again.")
    elseif harvest and #harvest.results > 0 then
      self.harvest, self.chosen = harvest, 1
      self:draw()
    else
      self:say(refusal or ("Nothing to suggest. " .. (harvest and harvest.summary or "")))
    end
  end)
  self.stop = function()
    vim.api.nvim_del_autocmd(autocommand)
    cancel()
  end
  self:say("Searching…")
end

---@param index integer
function Hunt:choose(index)
  if self.harvest and self.harvest.results[index] then
    self.chosen = index
    self:draw()
  end
end

function Hunt:apply()
  if not self.harvest then
    return
  end
  self.float:close()
  if self.subject:is_current(self.harvest) then
    self.subject:apply(self.harvest.results[self.chosen].edit)
  else
    server.notify("the file has changed since the search. Search again.", vim.log.levels.WARN)
  end
end

function Hunt:map_keys()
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
    self:cut_short()
  end)
  self.float:map({ "r" }, "Search again", function()
    self:search()
  end)
end

---@param subject levelsmith.Subject
---@param script string
---@param range? lsp.Range
local function open(subject, script, range)
  local params = { script = script, range = range }
  local hunt = setmetatable({ subject = subject, params = params, chosen = 1 }, Hunt)
  hunt.float = Float.open(("%s · %s"):format(subject.board.name, script), function()
    hunt:draw()
  end, function()
    hunt:cancel()
  end)
  hunt:map_keys()
  hunt:search()
end

---@param subject levelsmith.Subject
---@param script? string Is asked for if it is missing.
---@param range? lsp.Range
local function offer(subject, script, range)
  if #subject.board.scripts == 0 then
    local reason = "there are suggestions only for ice and PuzzleScript levels that load."
    server.notify(reason, vim.log.levels.WARN)
  elseif script then
    open(subject, script, range)
  else
    vim.ui.select(subject.board.scripts, {
      prompt = "Suggest:",
      format_item = function(item)
        return ("%s: %s"):format(item.name, item.purpose)
      end,
    }, function(item)
      if item then
        -- A picker's own window may still be closing, and would take the cursor from ours.
        vim.schedule_wrap(open)(subject, item.name, range)
      end
    end)
  end
end

---@param script? string
---@param lines? integer[] The first and the last of those that may change, from 1.
function M.start(script, lines)
  local subject = Subject.find(lines and { position = { line = lines[1] - 1, character = 0 } })
  if subject then
    local encoding = subject.client.offset_encoding
    offer(subject, script, lines and region.of_lines(lines[1], lines[2], encoding))
  end
end

--- Takes over the command of lenses and code actions, whose own dialogue shows no boards.
---@param command lsp.Command
function M.on_command(command)
  local argument = command.arguments[1] --[[@as table]]
  local subject = Subject.find({ level = argument.level, position = argument.position })
  if subject then
    offer(subject, argument.script, argument.range)
  end
end

return M
