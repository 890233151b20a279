-- One run of the transformer, which reports its progress and its results as they come.
local progress = require("levelsmith.progress")
local server = require("levelsmith.server")

---@class levelsmith.Suggestion
---@field title string
---@field description string
---@field brings string[]
---@field cells levelsmith.Cells
---@field changed levelsmith.Point[]
---@field legend table<string, string>
---@field edit lsp.WorkspaceEdit
---@field addEdit? lsp.WorkspaceEdit
---@field newFile? { uri: string, text: string }

---@class levelsmith.SuggestResponse
---@field version integer
---@field summary string
---@field results levelsmith.Suggestion[]

---@class levelsmith.SearchListener
---@field on_progress fun(message: string)
---@field on_results fun(response: levelsmith.SuggestResponse) Gets the best so far.
---@field on_end fun(response: levelsmith.SuggestResponse?, error_message: string?)

---@class levelsmith.Search
---@field private client vim.lsp.Client
---@field private token string Names the search in `levelsmith/suggested`.
---@field package progress_token? lsp.ProgressToken Set once progress has begun.
---@field package is_stopping? boolean
---@field private stop_following fun()
---@field private cancel_request fun()
local Search = {}
Search.__index = Search

--- The listeners of the running searches, by token.
---@type table<string, levelsmith.SearchListener>
local listeners = {}
local searches_started = 0

---@param level levelsmith.LevelHandle
---@param params levelsmith.SuggestParams
---@param listener levelsmith.SearchListener
---@return levelsmith.Search
function Search.start(level, params, listener)
  searches_started = searches_started + 1
  local self = setmetatable({ client = level.client, token = tostring(searches_started) }, Search)
  listeners[self.token] = listener
  self.stop_following = progress.follow(level.client, "^Suggesting", function(token, message)
    local has_begun = token ~= self.progress_token
    self.progress_token = token
    if has_begun and self.is_stopping then
      self:stop()
    end
    if message then
      listener.on_progress(message)
    end
  end)
  local with_token = vim.tbl_extend("error", params, { token = self.token })
  self.cancel_request = level:request("suggest", with_token, function(response, error_message)
    self:cancel()
    listener.on_end(response, error_message)
  end)
  return self
end

--- Ends the search with the best so far. Cancelling the progress, rather than the request, makes
--- the server answer early.
function Search:stop()
  self.is_stopping = true
  if self.progress_token then
    self.client:notify("window/workDoneProgress/cancel", { token = self.progress_token })
  end
end

--- Ends the search. The listener hears no more of it.
function Search:cancel()
  listeners[self.token] = nil
  self.stop_following()
  self.cancel_request()
end

--- Handles `levelsmith/suggested`.
---@param _ lsp.ResponseError?
---@param params table
function Search.on_suggested(_, params)
  local listener = listeners[params.token]
  if listener then
    listener.on_results(server.without_nulls(params))
  end
end

return Search
