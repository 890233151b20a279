-- Runs every `*_test.lua` beside this file, each test in a Neovim of its own:
--
--   nvim --clean -l editors/neovim/tests/run.lua [PART_OF_A_TEST_NAME]
local here = vim.fs.dirname(vim.fn.fnamemodify(arg[0], ":p"))
package.path = here .. "/?.lua;" .. package.path

local Editor = require("support.editor")

local filter = arg[1] or ""
local passed, failed = 0, 0

local function test(name, body)
  if not name:find(filter, 1, true) then
    return
  end
  local editor = Editor.start()
  local ok, problem = xpcall(function()
    body(editor)
    editor:assert_no_errors()
  end, debug.traceback)
  if ok then
    passed = passed + 1
    io.write("ok    ", name, "\n")
  else
    failed = failed + 1
    local _, screen = pcall(editor.screen, editor)
    io.write("FAIL  ", name, "\n", problem, "\n", screen, "\n")
  end
  io.flush()
  editor:stop()
end

for _, file in ipairs(vim.fn.globpath(here, "*_test.lua", false, true)) do
  dofile(file)(test)
end

io.write(("%d passed, %d failed\n"):format(passed, failed))
vim.cmd.cquit({ count = (failed > 0 or passed == 0) and 1 or 0 })
