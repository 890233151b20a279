local expect = require("support.expect")
local project = require("support.project")

--- A game whose levels make different uses of its pits. The first needs them. The second is meant
--- to, but DDRRRRRRRUU goes round. The third has none, but has an idle crate at (5, 0), an
--- unreachable cell at (7, 0), and a dead end after RR.
local PITS = [[
OBJECTS
Background
black
Wall
gray
Player
yellow
Crate
orange
Pit
darkblue
Exit
green
LEGEND
. = Background
# = Wall
P = Player
* = Crate
~ = Pit
E = Exit
SOUNDS
COLLISIONLAYERS
Background
Pit, Exit
Player, Wall, Crate
RULES
[ > Player | Crate ] -> [ > Player | > Crate ]
[ > Player | Pit ] -> cancel

(mechanic: pits)
late [ Crate Pit ] -> [ ]

WINCONDITIONS
all Player on Exit
LEVELS
P*~.E

(needs: pits)
P.*.~..E
.######.
........

P*.E#*#.
....####
]]

local SLIDE = project.read("examples/ice/first-slide.ice.yaml")
local PIT_RULE = "late [ Crate Pit ] -> [ ]"
local THIRD_LEVEL = "P*.E#*#."

local function open_pits(editor, options, text)
  editor:command("set lines=70")
  editor:setup(options)
  editor:open("pits.puzzlescript", text or PITS)
  editor:wait_for("screen", "✓ 7 moves")
end

local function wait_for_mark(editor, mark)
  editor:wait_until(mark, function()
    return editor:screen():find(vim.pesc(PIT_RULE) .. " *" .. mark)
  end)
end

--- Waits until a character of a row has the colour that the key gives to an overlay.
local function wait_for_colour(editor, row, column, title)
  editor:wait_until("the colour of " .. title, function()
    -- The key goes for a moment when an edit starts the analysis again.
    local has_key, key = pcall(editor.styles, editor, "   " .. title)
    local colour = has_key and key[1].background
    return colour and editor:styles(row)[column].background == colour
  end)
end

return function(test)
  test("the mark beside a rule is for the level that the cursor was last in", function(editor)
    open_pits(editor)
    wait_for_mark(editor, "level 1: needed")
    editor:move_to("P.*.~..E")
    wait_for_mark(editor, "level 2: optional")
    editor:move_to("[ Crate Pit ]")
    editor:type("K")
    editor:wait_for("popup", "DDRRRRRRRUU")
    editor:move_to(THIRD_LEVEL)
    wait_for_mark(editor, "level 3: never")
  end)

  test("the mark beside a rule changes though the screen is drawn meanwhile", function(editor)
    open_pits(editor)
    editor:call(function()
      vim.api.nvim_create_autocmd("LspRequest", { command = "redraw!" })
    end)
    wait_for_mark(editor, "level 1: needed")
    editor:move_to(THIRD_LEVEL)
    wait_for_mark(editor, "level 3: never")
    editor:move_to("P*~.E")
    wait_for_mark(editor, "level 1: needed")
  end)

  test("a broken intent gives its route, which can be stepped through", function(editor)
    open_pits(editor)
    editor:wait_for("screen", "DDRRRRRRRUU")
    editor:go_to("(needs: pits)")
    editor:command("Levelsmith routes")
    editor:wait_for("float", "Without pits")
    editor:type("nn")
    editor:wait_for("float", "2 moves")
    editor:wait_for("float", "P . . . . . . .")
    editor:type("p")
    editor:wait_for("float", "P # # # # # # .")
    editor:type("99n")
    editor:wait_for("float", "Won!")
    editor:wait_for("float", "11 moves")
    editor:close_float()
    expect.equal(editor:text(), PITS)

    editor:go_to(".######.")
    editor:type("r#")
    editor:wait_until_gone("screen", "DDRRRRRRRUU")
  end)

  test("a route is picked from a menu, and can be left and taken up again", function(editor)
    open_pits(editor)
    editor:wait_for("screen", "DDRRRRRRRUU")
    editor:go_to("P.*.~..E")
    editor:stub_select("Solution · 7 moves")
    editor:command("lua require('levelsmith').routes()")
    editor:wait_for("float", ": Solution")
    editor:type("nl")
    editor:wait_for("float", ". . P * ~")
    editor:type("u")
    editor:wait_for("float", ". P * . ~")
    expect.equal(editor:has("float", "left the route"), false)
    editor:type("h")
    editor:wait_for("float", "You have left the route")
    editor:type("n")
    editor:wait_for("float", ". . P * ~")
    editor:type("]")
    editor:wait_for("float", "Route 2 of")
    editor:wait_for("float", "0 moves")
    editor:type("[")
    editor:wait_for("float", "Route 1 of")
  end)

  test("routes says when a level has none", function(editor)
    open_pits(editor, {}, (PITS:gsub("P%*~%.E", "P.~.E")))
    editor:wait_for("screen", "✗")
    editor:go_to("P.~.E")
    editor:command("Levelsmith routes")
    editor:wait_for("messages", "no route is known to win level 1 of 3")
  end)

  test("overlays colour the level in view, with a key and the notes", function(editor)
    open_pits(editor)
    editor:move_to("....####")
    editor:command("Levelsmith overlays")
    wait_for_colour(editor, THIRD_LEVEL, 6, "Idle")
    wait_for_colour(editor, THIRD_LEVEL, 8, "Unreachable")
    editor:wait_for("screen", "Challenge")
    editor:wait_for("screen", "Design of level 3 of 3")
    assert(editor:screen():find("P%*%.E#%*#%. +2"), "the dead end has no number")
    expect.equal(editor:text(), PITS)

    editor:command("lua require('levelsmith').overlays('unreachable')")
    editor:wait_until_gone("screen", "Idle")
    wait_for_mark(editor, "level 3: never")
    editor:move_to("RULES")
    editor:command("colorscheme default")
    wait_for_colour(editor, THIRD_LEVEL, 8, "Unreachable")
    editor:move_to("P*~.E")
    editor:wait_for("screen", "No cell to mark")
    editor:command("Levelsmith overlays")
    editor:wait_until_gone("screen", "Challenge")
  end)

  test("overlays follow an edit, and find cells after characters of several bytes", function(editor)
    open_pits(editor, {}, (PITS:gsub("#", "█")))
    editor:move_to("P*.E█*█.")
    editor:command("Levelsmith overlays")
    wait_for_colour(editor, "P*.E█*█.", 6, "Idle")
    editor:type("$r*")
    editor:wait_for("screen", "P*.E█*█*")
    wait_for_colour(editor, "P*.E█*█*", 8, "Idle")
  end)

  test("with spoilers off there are no overlays, routes or path", function(editor)
    editor:setup({ spoilers = false })
    editor:open("slide.ice.yaml", SLIDE)
    editor:wait_for("screen", "✓ 4 moves")
    editor:command("Levelsmith overlays")
    editor:command("Levelsmith routes")
    expect.equal(select(2, editor:messages():gsub("spoilers are off", "")), 2)
    expect.equal({ editor:float(), editor:has("screen", "S→") }, { "", false })

    editor:command("Levelsmith spoilers")
    editor:wait_for("screen", "S→")
    editor:command("Levelsmith overlays")
    editor:wait_for("screen", "Challenge")
    editor:command("Levelsmith spoilers")
    expect.equal(
      { editor:has("screen", "Challenge"), editor:has("screen", "S→") },
      { false, false }
    )
  end)
end
