local expect = require("support.expect")
local games = require("support.games")
local project = require("support.project")

local PUSH = "[ > Player | Crate ]"
--- Never fires, since the push has set the crate moving by then.
local SHADOWED = "[ > Player | stationary Crate ] -> [ > Player | Spark Crate ]"
local COLLECT = "late [ Player Spark ] -> [ Player ]"
local SPREAD = "[ action Player ] [ no Spark ] -> [ action Player ] [ Spark ]"
local RULES = table.concat({ SHADOWED, COLLECT, SPREAD }, "\n")

local function open(editor, levels, parts)
  local game = vim.tbl_extend("keep", parts or {}, { rules = RULES, levels = levels })
  editor:open_attached("boxes.puzzlescript", games.boxes(game))
end

--- Types keys, and waits for each text to be in the window.
local function type_for(editor, keys, ...)
  editor:type(keys)
  for _, text in ipairs({ ... }) do
    editor:wait_for("float", text)
  end
end

local function play(editor, keys, ...)
  type_for(editor, ":Levelsmith play<CR>" .. keys, ...)
end

local function set_breakpoint(editor, rule)
  editor:go_to(rule)
  editor:command("Levelsmith breakpoint")
end

--- Returns the game's lines that have an extmark with this highlight group.
local function marked_lines(editor, group)
  return editor:call(function(wanted)
    local buf, lines = vim.fn.bufnr("boxes.puzzlescript"), {}
    for _, mark in ipairs(vim.api.nvim_buf_get_extmarks(buf, -1, 0, -1, { details = true })) do
      local style = mark[4]
      if not style.invalid and (style.sign_hl_group or style.line_hl_group) == wanted then
        lines[#lines + 1] = vim.fn.getbufoneline(buf, mark[2] + 1)
      end
    end
    return table.concat(lines, "\n")
  end, group)
end

--- Waits until the one line with a mark starts with `rule`, or with no `rule` until there is none.
local function wait_for_mark(editor, group, rule)
  editor:wait_until(("%s on %s"):format(group, rule or "no line"), function()
    local lines = marked_lines(editor, group)
    return rule and vim.startswith(lines, rule) and not lines:find("\n") or lines == (rule or "")
  end)
end

local function wait_for_lit(editor, rule)
  wait_for_mark(editor, "LevelsmithRuleLine", rule)
end

local function expect_fill(editor, text, index, group)
  expect.equal(editor:styles(text)[index].background, editor:highlight(group).bg)
end

--- Replaces the game's line that starts with `start` by some lines, from outside its window.
local function replace(editor, start, lines)
  editor:call(function(wanted, new_lines)
    local buf = vim.fn.bufnr("boxes.puzzlescript")
    for row, line in ipairs(vim.api.nvim_buf_get_lines(buf, 0, -1, true)) do
      if vim.startswith(line, wanted) then
        return vim.api.nvim_buf_set_lines(buf, row - 1, row, true, new_lines)
      end
    end
    error("the game has no " .. wanted)
  end, start, lines)
end

--- Clicks the first character of `text` on the screen.
local function click(editor, text)
  for row, line in ipairs(vim.split(editor:screen(), "\n")) do
    local start = line:find(text, 1, true)
    if start then
      return editor:call(function(...)
        vim.api.nvim_input_mouse("left", "press", "", 0, ...)
        vim.api.nvim_input_mouse("left", "release", "", 0, ...)
      end, row - 1, vim.fn.strchars(line:sub(1, start - 1)))
    end
  end
  error("the screen has no " .. text)
end

return function(test)
  test("the debugger steps through a move, forwards and back", function(editor)
    open(editor, "P*.O\n\nP.*O")
    play(editor, "lt", "Move 1", "step 1 of 4", "P→* . O")
    type_for(editor, "j", "step 2 of 4", "P→*→. O")
    wait_for_lit(editor, PUSH)
    expect_fill(editor, "P→*→. O", 3, "LevelsmithChanged")
    type_for(editor, "9j", "step 4 of 4", ". P * O")
    wait_for_lit(editor, nil)
    type_for(editor, "2k", "step 2 of 4", "P→*→. O")
    type_for(editor, "gg", "step 1 of 4", "P→* . O")
    type_for(editor, "J", "step 2 of 4")
    type_for(editor, "J", "No other rule fires after this step.")
    type_for(editor, "<Esc>", "t trace", "1 move")
    wait_for_lit(editor, nil)
    type_for(editor, "ltp", "Move 1")
    type_for(editor, "nn", "Move 2", "There is no later move.")
    editor:type("j")
    wait_for_lit(editor, PUSH)
    editor:close_float()
    wait_for_lit(editor, nil)
  end)

  test("the debugger shows what moved and what was blocked", function(editor)
    open(editor, "P*.#O")
    play(editor, "ltjj", "step 3 of 4", ".→P→* #")
    expect_fill(editor, ".→P→* #", 2, "LevelsmithMovement")
    type_for(editor, "cltjj", "Move 2", "step 3 of 4", ". P→*→#")
    expect_fill(editor, ". P→*→#", 6, "LevelsmithFailed")
  end)

  test("the debugger keeps the rule in sight in a small terminal", function(editor)
    open(editor, "P*O\n\nP*.O\n" .. ("....\n"):rep(40))
    editor:command("set columns=70 lines=16 scrolloff=999")
    editor:move_to("P*.O")
    play(editor, "ltj", "step 2 of 4", "P→*→. O", "jk step")
    editor:wait_for("screen", PUSH .. " -> [ > Player | > Crate ]")
    editor:wait_for("screen", "jk step")
    editor:close_float()
    expect.equal(
      editor:call(function()
        return vim.wo.scrolloff
      end),
      999
    )
    play(editor, "", "1 move")
    editor:wait_for("screen", "level 2 of 2")
    editor:close_float()

    editor:command("set columns=40 lines=14 | split | wincmd j")
    editor:go_to(SHADOWED)
    type_for(editor, ":Levelsmith why<CR>", "<C-d> more")
    editor:wait_for("screen", "[ > Player | stationary Crate ]")
    type_for(editor, "9<C-d>", "f Fix")
  end)

  test("the debugger goes through thousands of steps", function(editor)
    open(editor, "P*O" .. ("."):rep(57) .. ("\n" .. ("."):rep(60)):rep(59))
    play(editor, "xt", "step 1 of 3604", "P•")
    type_for(editor, "3000j", "step 3001 of")
    wait_for_lit(editor, SPREAD)
    type_for(editor, "GK", "step 3603 of")
    wait_for_lit(editor, COLLECT)
    type_for(editor, "K", "step 2 of")
  end)

  test("the debugger stops at a breakpoint, and drops the keys after it", function(editor)
    open(editor, "P.*...O")
    set_breakpoint(editor, PUSH)
    editor:wait_for("screen", "● " .. PUSH)
    play(editor, "llllhh", "Move 2", "step 2 of 4", ". P→*→. . . O")
    wait_for_lit(editor, PUSH)
    type_for(editor, "k", "step 1 of 4", ". P→* . . . O")
    type_for(editor, "c", "step 2 of 4")
    type_for(editor, "c", "2 moves", ". . P * . . O")

    replace(editor, "P.*", { "P.*....O" })
    editor:wait_for("float", ". . P * . . . O")
    expect.equal(editor:has("float", "step"), false)
    type_for(editor, "l", "Move 3")
    type_for(editor, "2pc", "Move 2", "step 2 of 4")
    type_for(editor, "bcl", "4 moves")
  end)

  test("the debugger stops the clock at a breakpoint, until play goes on", function(editor)
    local rule = "random right [ Spark | no Wall ] -> [ | Spark ]"
    open(editor, "S...#\nP*O.#", { prelude = "realtime_interval 0.01", rules = rule })
    set_breakpoint(editor, rule)
    play(editor, "", "Move 1", ". S . . #")
    editor:command("sleep 100m")
    type_for(editor, "n", "Move 1", "There is no later move.")
    type_for(editor, "c", "Move 2", ". . S . #")
  end)

  test("the debugger's breakpoint follows its rule through edits", function(editor)
    open(editor, "PS*O")
    local function wait_for_sign(rule)
      wait_for_mark(editor, "LevelsmithBreakpoint", rule)
    end
    set_breakpoint(editor, "RULES")
    editor:wait_for("messages", "has no rule")
    set_breakpoint(editor, COLLECT)
    editor:type("ggO(a comment)<Esc>")
    editor:wait_for("text", "(a comment)")
    wait_for_sign(COLLECT)
    editor:go_to(COLLECT)
    editor:type("dd")
    wait_for_sign(nil)
    editor:type("p")
    wait_for_sign(COLLECT)
    editor:type("cclate [ Spark Player ] -> [ Player ]<Esc>")
    wait_for_sign("late [ Spark Player ]")
    editor:command("write | edit")
    editor:wait_for_server()
    replace(editor, "late", { "late [ Player Spark ] -> [ Player no Spark ]" })
    wait_for_sign("late [ Player Spark ] -> [ Player no")
    play(editor, "l", "Move 1")
    wait_for_lit(editor, "late")
    editor:close_float()

    editor:command("Levelsmith breakpoint")
    wait_for_sign(nil)
    set_breakpoint(editor, PUSH)
    set_breakpoint(editor, SPREAD)
    editor:command("Levelsmith breakpoint clear")
    wait_for_sign(nil)
  end)

  test("the debugger opens a move of a solution, and stops its replay", function(editor)
    open(editor, "P..S*.O")
    editor:wait_for("screen", "✓ 5 moves")
    set_breakpoint(editor, COLLECT)
    editor:stub_select("Solution")
    editor:command("Levelsmith routes")
    editor:wait_for("float", "Route 1 of")
    type_for(editor, "nt", "Move 1", "P→. . S")
    type_for(editor, "n", "Move 2", ". P→. S")
    type_for(editor, "pt", "1 move", "Route 1 of")
    type_for(editor, "9n", "Move 3")
    wait_for_lit(editor, COLLECT)
    type_for(editor, "c", "3 moves")
    expect.equal(editor:has("float", "left the route"), false)
    type_for(editor, "n", "4 moves")
    editor:close_float()

    editor:go_to(SHADOWED)
    type_for(editor, ":Levelsmith why<CR>", "Move 4", "is not stationary")
    type_for(editor, "cn", "Route 1 of", "Won!")
  end)

  test("the debugger says why a rule did not fire, and applies the fix", function(editor)
    open(editor, "P*.O")
    set_breakpoint(editor, SHADOWED)
    type_for(editor, ":Levelsmith why<CR>", "No move has been played")
    type_for(editor, "cl", "1 move")
    editor:close_float()
    type_for(editor, ":Levelsmith why<CR>", "Move 1", "is not stationary", "P→*→. O")
    expect_fill(editor, "P→*→. O", 1, "LevelsmithChanged")
    expect_fill(editor, "P→*→. O", 3, "LevelsmithFailed")
    type_for(editor, "f", "Applied")
    editor:wait_until_gone("float", "is not stationary")
    wait_for_lit(editor, SHADOWED)
    wait_for_mark(editor, "LevelsmithBreakpoint", SHADOWED)
    type_for(editor, "t", "jk step", "P→*S. O")
    editor:close_float()
    expect.equal(editor:has("text", SHADOWED .. "\n" .. PUSH), true)
    editor:type("u")
    editor:wait_for("text", SHADOWED .. "\n" .. COLLECT)
    wait_for_mark(editor, "LevelsmithBreakpoint", SHADOWED)
  end)

  test("the debugger's explanation follows its rule through edits, or closes", function(editor)
    open(editor, "P*#O")
    -- Pick from a window of its own, as the menus of plugins do.
    editor:call(function()
      vim.ui.select = function(items, _, choose)
        local config = { relative = "editor", row = 0, col = 0, width = 9, height = 1 }
        local win = vim.api.nvim_open_win(vim.api.nvim_create_buf(false, true), true, config)
        vim.defer_fn(function()
          vim.api.nvim_win_close(win, true)
          choose(items[2])
        end, 20)
      end
    end)
    play(editor, "ly", "is not stationary: line 37")
    replace(editor, "RULES", { "RULES", "(one)", "(two)" })
    editor:wait_for("float", "is not stationary: line 39")
    wait_for_lit(editor, SHADOWED)
    replace(editor, "(one)", { "[ Oops ] -> [ ]" })
    editor:wait_for("float", "error")
    replace(editor, "[ Oops ]", {})
    editor:wait_for("float", "is not stationary: line 38")
    replace(editor, SHADOWED, {})
    editor:wait_for("float", "The rule that was explained is gone.")
    editor:wait_for("float", "jk step")
    replace(editor, PUSH, {})
    editor:wait_for("float", "of 3")
  end)

  test("the debugger makes a rule fire, or says that nothing does", function(editor)
    open(editor, "P*.O\n\nP.S*O", { rules = SHADOWED .. "\n" .. COLLECT })
    editor:go_to(COLLECT)
    type_for(editor, ":Levelsmith fire<CR>", "q close", "level 1", "line 39")
    editor:close_float()
    type_for(editor, ":Levelsmith fire any<CR>", "Move 2", "step 3 of 4", ". . P * O")
    wait_for_lit(editor, COLLECT)
    editor:wait_for("screen", "Boxes · level 2 of 2")
    type_for(editor, "cl", "Won!")
    editor:close_float()
    editor:go_to(SHADOWED)
    type_for(editor, ":Levelsmith fire any<CR>", "q close", "line 38")
  end)

  test("the debugger's search for a firing can be cancelled", function(editor)
    -- The rule needs more crates in a row than any search could gather.
    local rule = "late [ Crate" .. (" | Crate"):rep(11) .. " ] -> win"
    local floor = ("."):rep(12) .. "\n"
    local crates = floor .. ".*.*.*.*.*..\n" .. floor .. "O.O.O.O.O...\n"
    open(editor, crates:rep(3) .. "P" .. floor:sub(2), { rules = rule })
    editor:go_to(rule)
    -- Do this in one call, so that no answer can come in between.
    local shown, requests = unpack(editor:call(function()
      vim.cmd("Levelsmith fire")
      local text = table.concat(vim.fn.getline(1, "$"), "\n")
      vim.api.nvim_feedkeys("q", "x", false)
      local states = {}
      for _, request in pairs(vim.lsp.get_clients()[1].requests) do
        states[request.method] = request.type
      end
      return { text, states }
    end))
    assert(shown:find("Searching.*q cancel"), shown)
    expect.equal({ requests["levelsmith/fire"], editor:float() }, { "cancel", "" })
    play(editor, "l", "1 move")
  end)

  test("the debugger says who changed a cell", function(editor)
    open(editor, "PS.*O")
    play(editor, "l", ". P . * O")
    click(editor, "P . * O")
    editor:wait_for("float", "(1,0)")
    wait_for_lit(editor, COLLECT)
    expect_fill(editor, "P . * O", 1, "LevelsmithPointer")
    type_for(editor, "l", "2 moves")
    wait_for_lit(editor, nil)
    type_for(editor, "i9h3l", "(3,0)", "point at a cell")
    type_for(editor, "<Esc>ltji9h3l", "step 2 of 4", "(3,0)")
    wait_for_lit(editor, PUSH)
    type_for(editor, "l", "(4,0)")
    wait_for_lit(editor, nil)
  end)

  test("the debugger is not offered for ice", function(editor)
    editor:open_attached("lake.ice.yaml", project.read("examples/ice/lake.ice.yaml"))
    editor:command("Levelsmith why")
    editor:wait_for("messages", "only a PuzzleScript game")
    play(editor, "t", "Only a PuzzleScript game")
    expect.equal(editor:has("float", "t trace"), false)
  end)
end
