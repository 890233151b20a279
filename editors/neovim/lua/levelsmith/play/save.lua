-- Writes a win into the text as the level's solution.
local M = {}

---@class levelsmith.SaveResult
---@field note string
---@field group? string The note's highlight group.
---@field version? integer The version of the text that the save made, if it changed the text.

---@param level levelsmith.LevelHandle
---@param moves string
---@param callback fun(result: levelsmith.SaveResult?) Gets nil if the text changed meanwhile.
function M.write(level, moves, callback)
  local versions = vim.lsp.util.buf_versions
  local version = versions[level.buf]
  level:request("edit", { solution = moves }, function(edit, error_message)
    if version ~= versions[level.buf] then
      return callback(nil)
    end
    local refusal = error_message or (edit and level:apply(edit))
    if refusal then
      callback({ note = refusal, group = "LevelsmithLost" })
    elseif edit then
      local note = "Saved as the solution of " .. level:in_words()
      callback({ note = note, group = "LevelsmithWon", version = versions[level.buf] })
    else
      callback({ note = "That is the level's solution already." })
    end
  end)
end

return M
