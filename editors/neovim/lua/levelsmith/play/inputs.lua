-- The game's inputs, and which of them a game takes.
local M = {}

M.ACTION, M.WAIT, M.UNDO, M.RESTART = "X", ".", "Z", "!"

--- The inputs, keyed by the character that the server uses for each. `control` is the key of a
--- board's `controls` that says whether the game takes it.
---@type table<string, { name: string, keys: string[], control: string? }>
M.ALL = {
  U = { name = "↑ up", keys = { "k", "<Up>" } },
  D = { name = "↓ down", keys = { "j", "<Down>" } },
  L = { name = "← left", keys = { "h", "<Left>" } },
  R = { name = "→ right", keys = { "l", "<Right>" } },
  [M.ACTION] = { name = "action", keys = { "x", "<Space>", "<CR>" }, control = "action" },
  [M.WAIT] = { name = "wait", keys = { "." }, control = "wait" },
  [M.UNDO] = { name = "undo", keys = { "u", "z" }, control = "undo" },
  [M.RESTART] = { name = "restart", keys = { "r" }, control = "restart" },
}

---@param board levelsmith.Board
---@param letter string
---@return boolean
function M.is_taken(board, letter)
  local control = M.ALL[letter].control
  return not control or board.controls[control]
end

return M
