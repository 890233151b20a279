-- The window that shows a search's results as they are found, and applies the one that is chosen.
local Float = require("levelsmith.float")
local Search = require("levelsmith.suggest.search")
local new_file = require("levelsmith.suggest.new_file")
local preview = require("levelsmith.suggest.preview")
local sentence = require("levelsmith.sentence")
local server = require("levelsmith.server")

local MAX_DIGIT = 9

---@class levelsmith.SuggestWindow: levelsmith.SuggestView
---@field level levelsmith.LevelHandle
---@field params levelsmith.SuggestParams
---@field float levelsmith.Float
---@field search? levelsmith.Search Set only while it runs.
---@field has_chosen boolean Whether the user has chosen a result. Until then the best is shown.
local SuggestWindow = {}
SuggestWindow.__index = SuggestWindow

function SuggestWindow:draw()
  self.float:show(preview.lines(self.level.board, self, self.search ~= nil))
end

function SuggestWindow:cancel()
  if self.search then
    self.search:cancel()
    self.search = nil
  end
end

--- Ends the search, and shows a message in place of its results.
---@param message string
function SuggestWindow:fail(message)
  self:cancel()
  self.results, self.status = {}, message
  self:draw()
end

--- Replaces the list. The result that the user has chosen stays chosen, and stays at the end of the
--- list if better ones have pushed it out.
---@param results levelsmith.Suggestion[]
function SuggestWindow:set_results(results)
  local kept = self.has_chosen and self.results[self.chosen]
  self.results, self.chosen = results, 1
  if kept then
    while results[self.chosen] and not vim.deep_equal(results[self.chosen].cells, kept.cells) do
      self.chosen = self.chosen + 1
    end
    results[self.chosen] = results[self.chosen] or kept
  end
end

---@param response levelsmith.SuggestResponse
function SuggestWindow:show(response)
  if response.version ~= self.level.board.version then
    self:fail("The file has changed. Close this window, and ask again.")
    return
  end
  self:set_results(response.results)
  if not self.search then
    self.status = response.summary
  end
  self:draw()
end

function SuggestWindow:start_search()
  self:cancel()
  self.results, self.chosen, self.has_chosen, self.status = {}, 1, false, "Searching…"
  self.search = Search.start(self.level, self.params, {
    on_progress = function(message)
      self.status = "Searching… " .. message
      self:draw()
    end,
    on_results = function(response)
      self:show(response)
    end,
    on_end = function(response, error_message)
      self.search = nil
      if response then
        self:show(response)
      else
        self:fail(sentence(error_message or self.level.GONE))
      end
    end,
  })
  self:draw()
end

---@param index integer Past an end of the list, the choice stays where it is.
function SuggestWindow:choose(index)
  self.has_chosen = #self.results > 0
  if self.results[index] then
    self.chosen = index
    self:draw()
  end
end

--- Closes the window, and applies an edit of the results.
---@param edit lsp.WorkspaceEdit
---@return boolean is_applied
function SuggestWindow:close_and_apply(edit)
  self.float:close()
  ---@type string?
  local refusal = "the file has changed since the search. Search again."
  if self.level:is_current(self.level.board) then
    refusal = self.level:apply(edit)
  end
  if refusal then
    server.notify(refusal, vim.log.levels.WARN)
  end
  return refusal == nil
end

---@param result levelsmith.Suggestion
function SuggestWindow:add_as_new_level(result)
  if result.addEdit then
    if self:close_and_apply(result.addEdit) then
      local message = ("the suggestion is now level %d."):format(self.level.board.level + 1)
      server.notify(message, vim.log.levels.INFO)
    end
  elseif result.newFile then
    local obstacle = new_file.obstacle(result.newFile)
    if obstacle then
      server.notify(obstacle, vim.log.levels.WARN)
    else
      self.float:close()
      new_file.open(result.newFile)
    end
  end
end

function SuggestWindow:map_keys()
  ---@param action fun(result: levelsmith.Suggestion)
  ---@return fun()
  local function with_chosen(action)
    return function()
      if self.results[self.chosen] then
        action(self.results[self.chosen])
      end
    end
  end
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
  local apply = with_chosen(function(result)
    self:close_and_apply(result.edit)
  end)
  self.float:map({ "<CR>" }, "Apply the suggestion", apply)
  local add = with_chosen(function(result)
    self:add_as_new_level(result)
  end)
  self.float:map({ "a" }, "Add the suggestion as a new level", add)
  self.float:map({ "s" }, "Stop, and keep the best so far", function()
    if self.search then
      self.search:stop()
    end
  end)
  self.float:map({ "r" }, "Search again", function()
    self:start_search()
  end)
end

---@param level levelsmith.LevelHandle
---@param params levelsmith.SuggestParams
function SuggestWindow.open(level, params)
  local self = setmetatable({ level = level, params = params }, SuggestWindow)
  local task = table.concat({ params.script, params.finding and params.finding.rule }, " ")
  self.float = Float.open(("%s · %s"):format(level:title(), task), function()
    self:draw()
  end, function()
    self:cancel()
  end)
  self:map_keys()
  self:start_search()
end

return SuggestWindow
