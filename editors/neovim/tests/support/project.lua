-- Where the tests find the plugin, the examples and the server.
local M = {}

M.plugin = vim.fn.fnamemodify(debug.getinfo(1, "S").source:sub(2), ":p:h:h:h")
M.root = vim.fn.fnamemodify(M.plugin, ":h:h")

local function find_binary()
  local candidates = vim.env.LEVELSMITH_BIN and { vim.env.LEVELSMITH_BIN }
    or { M.root .. "/target/release/levelsmith", M.root .. "/target/debug/levelsmith" }
  for _, path in ipairs(candidates) do
    if vim.fn.executable(path) == 1 then
      return vim.fn.fnamemodify(path, ":p")
    end
  end
  error("no server at " .. table.concat(candidates, " or ") .. "; run `cargo build`")
end

M.binary = find_binary()

function M.read(path)
  return table.concat(vim.fn.readfile(M.root .. "/" .. path), "\n") .. "\n"
end

return M
