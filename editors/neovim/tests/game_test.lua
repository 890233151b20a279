local expect = require("support.expect")
local games = require("support.games")

--- Moves a spark one cell to the right.
local SPARK = "right [ Spark | no Spark no Wall ] -> [ | Spark ]"

local function play(editor, parts, argument)
  editor:open_attached("boxes.puzzlescript", games.boxes(parts))
  editor:type((":Levelsmith play %s<CR>"):format(argument or ""))
  editor:wait_until("the first answer", function()
    return editor:float():find("%d move")
  end)
end

--- Keeps each row that the window shows with `text` in it, with the time, in `g:shown`.
local function record_rows(editor, text)
  editor:call(function(wanted)
    vim.g.shown = {}
    vim.api.nvim_buf_attach(0, false, {
      on_lines = function(_, buf)
        for _, line in ipairs(vim.api.nvim_buf_get_lines(buf, 0, -1, true)) do
          local row = vim.trim(line)
          if row:find(wanted, 1, true) and row ~= vim.tbl_get(vim.g.shown, #vim.g.shown, "row") then
            vim.g.shown = vim.list_extend(vim.g.shown, { { row = row, ms = vim.uv.now() } })
          end
        end
      end,
    })
  end, text)
end

local function recorded(editor)
  return editor:call(function()
    return vim.g.shown
  end)
end

local function move_count(editor)
  return tonumber(editor:float():match("(%d+) move"))
end

local function set_rule(editor, rule)
  editor:call(function(text)
    local buf = vim.fn.bufnr("boxes.puzzlescript")
    local row = vim.fn.index(vim.fn.getbufline(buf, 1, "$"), "RULES") + 2
    vim.fn.setbufline(buf, row, text)
  end, rule)
end

return function(test)
  test("the game starts after its opening turn", function(editor)
    local rules = "[ Spark ] -> [ Wall ]"
    play(editor, { prelude = "run_rules_on_level_start", rules = rules, levels = "SP.*OS" })
    expect.equal(editor:has("float", "# P . * O #"), true)
  end)

  test("the game's background is behind its board, its messages and suggestions", function(editor)
    editor:command("set background=light")
    editor:write("boxes.transform", "[ Spark ] -> [ Wall ]\n")
    local prelude = "background_color #200040\ntext_color #ffeecc"
    local game = games.boxes({ prelude = prelude, levels = "message Hello\n\nP.*OS" })
    editor:open_attached("boxes.puzzlescript", (game:gsub("\nblack", "\ntransparent")))
    editor:type(":Levelsmith play<CR>")
    editor:wait_for("float", "Hello")
    local style = editor:styles("  Hello")[3]
    expect.equal({ style.foreground, style.background }, { 0xffeecc, 0x200040 })
    editor:type("x")
    editor:wait_for("float", "P   * O")
    expect.equal(editor:styles("P   * O")[3].background, 0x200040)
    editor:close_float()
    editor:type(":Levelsmith suggest own<CR>")
    editor:wait_for("float", "Suggested")
    expect.equal(editor:styles("P   * O #")[3].background, 0x200040)
  end)

  test("the game's screen follows the player", function(editor)
    play(editor, { prelude = "flickscreen 4x1", levels = "#.P.S.*O" })
    editor:wait_for("float", "  # . P .  ")
    editor:type("lll")
    editor:wait_for("float", "  S P * O  ")
  end)

  test("the game's again turns are shown one by one, at its pace", function(editor)
    local rules = "[ action Player ] -> [ Player Spark ]\n"
      .. SPARK:gsub("^", "random ")
      .. " again"
    play(editor, { prelude = "again_interval 0.1", rules = rules, levels = "P....#\n*O####" })
    record_rows(editor, "P")
    editor:type("x")
    editor:wait_for("float", "P . . . S #")
    local turns = vim.tbl_filter(function(shown)
      return shown.row:find("S")
    end, recorded(editor))
    local rows = vim.tbl_map(function(turn)
      return turn.row
    end, turns)
    expect.equal(rows, { "P S . . . #", "P . S . . #", "P . . S . #", "P . . . S #" })
    assert(turns[4].ms - turns[1].ms >= 290, vim.inspect(turns))
  end)

  test("the game's again turns give way to a key", function(editor)
    local rules = "[ action Player ] -> [ Player Spark ]\n"
      .. SPARK:gsub("^", "random ")
      .. " again"
    play(editor, { prelude = "again_interval 3600", rules = rules, levels = "P....#\n*O####" })
    editor:type("x")
    editor:wait_for("float", "P S . . . #")
    editor:type("l")
    editor:wait_for("float", ". P . . S #")
  end)

  test(
    "the game shows a rule's message until it is dismissed, and its checkpoints",
    function(editor)
      local rules = "late [ Player Spark ] -> [ Player ] checkpoint message It *tingles* 100%"
      play(editor, { rules = rules, levels = "PS..*O" })
      editor:type("ll")
      editor:wait_for("float", "It *tingles* 100%")
      editor:wait_for("float", "x continue")
      editor:type("hx")
      editor:wait_for("float", ". P . . * O")
      editor:wait_for("float", "Checkpoint reached.")
      editor:type("l")
      editor:wait_for("float", ". . P . * O")
      editor:type("r")
      editor:wait_for("float", ". P . . * O")
    end
  )

  test("the game offers only the keys that it takes", function(editor)
    play(editor, { prelude = "noundo\nnorestart\nnoaction", levels = "P..*O" })
    editor:type("lu")
    editor:wait_for("float", "This game has no undo key.")
    editor:wait_for("float", ". P . * O")
    for _, key in ipairs({ "u undo", "r restart", "x action", "p pause" }) do
      expect.equal(editor:has("float", key), false)
    end
  end)

  test("the game can be played through, from its first message to its end", function(editor)
    local levels = "message One\nmessage Two\nP*O\n\nmessage Three\n\nP.*O\n\nmessage Bye"
    editor:open_attached(
      "boxes.puzzlescript",
      games.boxes({ prelude = "noaction", levels = levels })
    )
    editor:move_to("P.*O")
    editor:type(":Levelsmith play 1<CR>")
    for _, step in ipairs({
      { "One", "x" },
      { "Two", "<CR>" },
      { "P * O", "l" },
      { "x next level", "x" },
      { "Three", "x" },
      { "P . * O", "ll" },
      { "Won!", "x" },
      { "Bye", "x" },
    }) do
      editor:wait_for("float", step[1])
      editor:type(step[2])
    end
    editor:wait_for("float", "The end.")
    editor:wait_for("screen", "level 2 of 2")
    editor:close_float()
    editor:command("Levelsmith par")
    editor:wait_for("text", "(par: 2)\nP.*O")

    editor:type(":Levelsmith play 1<CR>xxlxxllxx")
    editor:wait_for("float", "The end.")
  end)

  test("the game's clock runs, and pauses", function(editor)
    local levels = "S" .. ("."):rep(4) .. "#\nP.*.O#"
    local rules = "random right [ stationary Player ] [ Spark | no Wall ] -> [ Player ] [ | Spark ]"
    play(
      editor,
      { prelude = "realtime_interval 0.02", rules = rules, levels = "message Go\n" .. levels }
    )
    editor:type("px")
    editor:wait_for("float", "0 moves · paused")
    editor:type(".")
    editor:wait_for("float", ". S . . . #")
    editor:command("sleep 100m")
    expect.equal(move_count(editor), 1)
    editor:type("p")
    editor:wait_for("float", ". . . . S #")
    editor:type("lll")
    editor:wait_for("float", "Won!")
  end)

  test("the game's clock builds up no queue while the server is slow", function(editor)
    play(editor, { prelude = "realtime_interval 0.005", levels = "P.*.O" })
    local ticks = editor:call(function()
      local client, keys, most_in_flight, in_flight = vim.lsp.get_clients()[1], {}, 0, 0
      local request = client.request
      -- Hold each answer back for ten ticks.
      client.request = function(self, method, params, handler, ...)
        if method ~= "levelsmith/play" then
          return request(self, method, params, handler, ...)
        end
        keys[#keys + 1], in_flight = #params.keys, in_flight + 1
        most_in_flight = math.max(most_in_flight, in_flight)
        return request(self, method, params, function(err, result)
          vim.defer_fn(function()
            in_flight = in_flight - 1
            handler(err, result)
          end, 50)
        end, ...)
      end
      vim.wait(30000, function()
        return #keys >= 5
      end)
      return { keys[5] - keys[1], most_in_flight }
    end)
    expect.equal(ticks, { 4, 1 })
  end)

  test("the game replays the run when a rule changes under it", function(editor)
    play(editor, { levels = "P*O\n\nP*...O" }, 2)
    editor:type("ll")
    editor:wait_for("float", ". . P * . O")
    set_rule(editor, "[ > Player | Crate ] -> [ > Player | Oops ]")
    editor:wait_for("float", "error")
    set_rule(editor, "[ > Player | Crate ] -> [ Crate | Player ]")
    editor:wait_for("float", "* . P . . O")
    editor:wait_for("float", "2 moves")
    expect.equal(editor:has("float", "error"), false)
  end)

  test("the game replays the last run when it is opened again", function(editor)
    play(editor, { levels = "P*O\n\nP*...O" }, 2)
    editor:type("ll")
    editor:wait_for("float", ". . P * . O")
    editor:close_float()
    editor:move_to("[ > Player")
    set_rule(editor, "[ > Player | Crate ] -> [ Crate | Player ]")
    editor:type(":Levelsmith play<CR>")
    editor:wait_for("float", "* . P . . O")
    editor:wait_for("float", "Your last run is replayed")
    editor:close_float()
    editor:type(":Levelsmith play 2<CR>")
    editor:wait_for("float", "P * . . . O")
    editor:wait_for("float", "0 moves")
  end)
end
