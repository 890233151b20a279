local expect = require("support.expect")
local project = require("support.project")

--- A game that is short enough to fit on the screen. RR wins its first level, and LLL its second.
local GAME = [[
OBJECTS
Background
black

Player
#3366cc

Crate
orange

Target
green

LEGEND
. = Background
P = Player
* = Crate
O = Target
SOUNDS
COLLISIONLAYERS
Background
Target
Player, Crate
RULES
[ > Player | Crate ] -> [ > Player | > Crate ]
WINCONDITIONS
all Target on Crate
LEVELS
P*.O

O..*P
]]

local function open_solved(editor, name)
  editor:setup()
  editor:open(name or "game.puzzlescript", GAME)
  editor:wait_for("screen", "✓ 2 moves")
  editor:wait_for("screen", "✓ 3 moves")
end

local function filetype(editor)
  return editor:call(function()
    return vim.bo.filetype
  end)
end

return function(test)
  test("a name in a rule completes as it is typed", function(editor)
    open_solved(editor)
    editor:go_to("[ > Player")
    editor:type("O[ > Cr")
    editor:wait_for("menu", "Crate")
  end)

  test("ordinary text is no game, and starts no server", function(editor)
    editor:setup()
    for _, case in ipairs({
      { "design.txt", "Objects\nLegend\nSounds\nRules\nLevels\n", "text" },
      { "prose.txt", "OBJECTS first\nLEGEND next\nRULES then\nCOLLISIONLAYERS last\n", "text" },
      { "repeated.txt", ("WINCONDITIONS\n"):rep(4), "text" },
      { "figure.ps", "%!PS\nshowpage\n", "postscr" },
      { "quoted.md", GAME, "markdown" },
    }) do
      editor:open(case[1], case[2])
      editor:command("write")
      expect.equal(filetype(editor), case[3])
    end
    expect.equal(editor:servers(), {})
  end)

  for _, case in ipairs({
    { "empty.puzzlescript", "", "puzzlescript" },
    { "empty.pz", "", "puzzlescript" },
    { "empty.pzl", "", "puzzlescript" },
    { "GAME.PS", (GAME:lower():gsub("\n", " (a note)\r\n")), "puzzlescript" },
    { "vary.transform", "[Wall] -> []\n", "transform" },
  }) do
    test(case[1] .. " has its filetype, its comments and the server", function(editor)
      editor:setup()
      editor:open(case[1], case[2])
      expect.equal(filetype(editor), case[3])
      editor:wait_for_server()
      editor:command("normal Ogone")
      editor:command("normal gcc")
      editor:wait_for("text", "(gone)\n")
    end)
  end

  test("pasting a game makes a text file one, until its author says otherwise", function(editor)
    editor:setup()
    editor:open("draft.txt", "")
    editor:call(function(text)
      vim.api.nvim_paste(text, false, -1)
    end, GAME)
    editor:command("write")
    editor:wait_for_server()
    expect.equal(filetype(editor), "puzzlescript")
    editor:command("set filetype=text | write")
    expect.equal(filetype(editor), "text")
  end)

  for name, last_line in pairs({ ["notes.pz"] = "message :( plain", ["notes.transform"] = "plain" }) do
    test("comments nest in " .. name .. ", and end where they should", function(editor)
      editor:setup()
      -- Turn off diagnostics, because their signs would shift the text while the test reads it.
      editor:command("lua vim.diagnostic.enable(false)")
      editor:open(name, "( a (b)\ninside )\n" .. last_line .. "\n")
      local comment = editor:highlight("Comment").fg
      expect.equal(editor:styles("inside")[1].foreground, comment)
      assert(editor:styles("plain")[1].foreground ~= comment, "the comment goes on")
    end)
  end

  test("setup reaches a game that is already open", function(editor)
    editor:open("game.pz", GAME)
    editor:setup()
    editor:wait_for_server()
  end)

  test("a game in a text file has a verdict at each level", function(editor)
    open_solved(editor, "game.txt")
    expect.equal(filetype(editor), "puzzlescript")
    expect.equal(editor:diagnostics(), {})
  end)

  test("a misspelt name in a game's rule is a finding", function(editor)
    open_solved(editor)
    editor:go_to("Crate ] ->")
    editor:type("rG")
    editor:wait_until("the finding", function()
      return #editor:diagnostics() == 1
    end)
    local found = editor:diagnostics()[1]
    expect.equal(
      vim.split(editor:text(), "\n")[found.lnum + 1]:sub(found.col + 1, found.end_col),
      "Grate"
    )
    editor:wait_for("screen", found.message)
  end)

  test("K names the objects of a game's character", function(editor)
    open_solved(editor)
    editor:go_to("P*.O", 1)
    editor:type("K")
    editor:wait_for("popup", "Crate")
  end)

  test("Insert solution writes a comment above its own level of a game", function(editor)
    open_solved(editor)
    editor:run_lens("O..*P", "Insert solution")
    editor:wait_for("text", "LEVELS\nP*.O\n\n(solution: LLL)\nO..*P\n")
    editor:go_to("P*.O")
    editor:command("Levelsmith solution")
    editor:wait_for("text", "LEVELS\n(solution: RR)\nP*.O\n")
  end)

  test("grn renames a game's object everywhere", function(editor)
    open_solved(editor)
    editor:go_to("Crate ] ->")
    editor:call(function()
      vim.ui.input = function(_, answer)
        answer("Box")
      end
    end)
    editor:type("grn")
    editor:wait_for("text", (GAME:gsub("Crate", "Box")))
  end)

  test("a game's characters have colours, and on 0.12 its colours have swatches", function(editor)
    open_solved(editor)
    editor:wait_until("the player's colour", function()
      return editor:styles("P*.O")[1].foreground == editor:highlight("LevelsmithStart").fg
    end)
    editor:wait_until("the swatch", function()
      local has_swatch = editor:styles("#3366cc")[1].background == 0x3366cc
      return has_swatch == (vim.fn.has("nvim-0.12") == 1)
    end)
  end)

  test("every example game opens solved and without findings", function(editor)
    editor:setup()
    for _, name in ipairs({ "crates.puzzlescript", "sheepdog.puzzlescript" }) do
      local text = project.read("examples/puzzlescript/" .. name)
      editor:open(name, text)
      editor:go_to("(par: ")
      editor:type("zz")
      editor:wait_for("screen", ("✓ %s moves"):format(text:match("%(par: (%d+)")))
      expect.equal(editor:diagnostics(), {})
    end
  end)
end
