local expect = require("support.expect")
local games = require("support.games")

local GAME = games.boxes({ levels = "P*O\n\nmessage Halfway.\n\nP.*O\n\nP..*O" })
local RULE = "[ > Player"

local function open(editor)
  editor:open_attached("boxes.puzzlescript", GAME)
end

--- Waits until the mark beside the rule is for a level.
local function wait_for_mark(editor, level)
  editor:wait_for("screen", ("level %d: needed"):format(level))
end

return function(test)
  for _, place in ipairs({ RULE, "P = Player", "message" }) do
    test("a command means the level in view, with the cursor on " .. place, function(editor)
      open(editor)
      editor:type(("/^P\\.\\.<CR>/\\V%s<CR>:Levelsmith par<CR>"):format(place))
      editor:wait_for_text((GAME:gsub("P%.%.%*O", "(par: 3)\n%0")))
      assert(editor:at("."):find("|" .. place, 1, true), editor:at("."))
      editor:type(":Levelsmith solution<CR>")
      editor:wait_for("text", "(solution: RRR)\nP..*O")
      wait_for_mark(editor, 3)
    end)
  end

  test("a command means the cursor's level, though no event told of the move", function(editor)
    open(editor)
    wait_for_mark(editor, 1)
    editor:command("noautocmd $ | Levelsmith par")
    editor:wait_for_text((GAME:gsub("P%.%.%*O", "(par: 3)\n%0")))
  end)

  test(
    "windows and overlays opened from the rules show and name the level in view",
    function(editor)
      editor:command("set lines=70")
      open(editor)
      editor:move_to("P..*O")
      editor:move_to(RULE)
      editor:type(":Levelsmith play<CR>")
      editor:wait_for("screen", "Boxes · level 3 of 3")
      editor:wait_for("float", "P . . * O")
      editor:close_float()
      editor:type(":Levelsmith suggest polish<CR>")
      editor:wait_for("screen", "Boxes · level 3 of 3 · polish")
      editor:close_float()
      editor:command("Levelsmith overlays")
      editor:wait_for("screen", "Design of level 3 of 3")
    end
  )

  test("playing a level by its number brings it into view", function(editor)
    open(editor)
    editor:move_to(RULE)
    editor:type(":Levelsmith play 3<CR>")
    editor:wait_for("screen", "level 3 of 3")
    editor:close_float()
    wait_for_mark(editor, 3)
    assert(vim.startswith(editor:at("."), "|" .. RULE), editor:at("."))

    editor:move_to("P.*O")
    editor:type(":Levelsmith play 1<CR>")
    editor:wait_for("screen", "level 1 of 3")
    editor:close_float()
    expect.equal(editor:at("."), "|P*O")
    wait_for_mark(editor, 1)

    editor:command("Levelsmith play 4")
    editor:wait_for("messages", "level 4")
    expect.equal(editor:float(), "")
  end)

  test("a restarted server hears which level the cursor is in", function(editor)
    open(editor)
    editor:move_to("P.*O")
    wait_for_mark(editor, 2)
    editor:command("Levelsmith restart")
    editor:wait_for_server()
    editor:move_to(RULE)
    editor:command("Levelsmith par")
    editor:wait_for("text", "(par: 2)\nP.*O")
  end)
end
