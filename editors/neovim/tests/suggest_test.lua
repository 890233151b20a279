local expect = require("support.expect")
local games = require("support.games")
local project = require("support.project")

local SLIDE = project.read("examples/ice/first-slide.ice.yaml")
local CRATES = project.read("examples/puzzlescript/crates.puzzlescript")

--- A level that RD wins, whatever its transform rules do to the two middle rows.
local FIELD = [[
name: Field
par: 2
grid:
  - "########"
  - "#S     #"
  - "#      #"
  - "#      #"
  - "#     G#"
  - "########"
transform: "[Ice] -> [Dirt]"
]]

local function grid_of(text)
  return vim.iter(text:gmatch('"(#[^"]*)"')):totable()
end

local function wait_for_results(editor)
  editor:wait_for("float", "search again")
  editor:wait_for("float", "Suggested")
end

local function apply(editor)
  editor:close_float("<CR>")
end

local function is_searching(editor)
  return editor:call(function()
    return vim.iter(pairs(vim.lsp.get_clients()[1].requests)):any(function(_, request)
      return request.method == "levelsmith/suggest" and request.type == "pending"
    end)
  end)
end

return function(test)
  test("suggest applies the chosen result as one undo step", function(editor)
    editor:open_attached("slide.ice.yaml", SLIDE)
    editor:type("Go# Typed before.<Esc>:Levelsmith suggest polish<CR>")
    wait_for_results(editor)
    editor:type("j")
    editor:wait_for("float", "> 2 ")
    local length = editor:float():match("> 2 [^\n]-(%d+) move")
    local shown = {}
    for row in editor:float():gmatch("#     (#[^\n]*)") do
      shown[#shown + 1] = row:gsub(" ", ""):gsub("·", " "):gsub("@", "S")
    end
    apply(editor)
    expect.equal(grid_of(editor:text()), shown)
    assert(not vim.deep_equal(shown, grid_of(SLIDE)), "the grid is the same")
    editor:wait_for("text", ("par: %s\n"):format(length))
    editor:type("u")
    editor:wait_until("the undo", function()
      return editor:text() == SLIDE .. "# Typed before.\n"
    end)
  end)

  test("suggest changes only the game's level that is under the cursor", function(editor)
    editor:open_attached("crates.puzzlescript", CRATES)
    editor:go_to("#.O#O.#")
    editor:stub_select("polish")
    editor:type(":Levelsmith suggest<CR>")
    wait_for_results(editor)
    apply(editor)
    local before, after = CRATES:match("^(.*)%(par: 15%).*(%(par: 21%)\n%(solution: UURRDRR.*)$")
    local text = editor:text()
    assert(vim.startswith(text, before) and vim.endswith(text, after), text)
    expect.equal(editor:has("text", "#..**P#"), false)
  end)

  for selection, rows in pairs({
    ["<C-v>jl"] = { "# ..   #", "# ..   #" },
    ["ll<C-v>jh"] = { "#  ..  #", "#  ..  #" },
    ["jl<C-v>kl"] = { "#  ..  #", "#  ..  #" },
    V = { "#......#", "#      #" },
  }) do
    test("suggest keeps to the selection " .. selection .. ", and marks it", function(editor)
      editor:open_attached("field.ice.yaml", FIELD)
      editor:go_to('"#      #"', 3)
      editor:type(selection .. ":Levelsmith suggest own<CR>")
      wait_for_results(editor)
      local marked = editor:highlight("LevelsmithChanged").bg
      local styles = editor:styles(rows[1]:gsub(" ", "·"):gsub("[#.]", "%0 "):gsub("·", "· "))
      for x = 1, #rows[1] do
        expect.equal(styles[2 * x - 1].background == marked, rows[1]:sub(x, x) == ".")
      end
      apply(editor)
      local grid = grid_of(FIELD)
      grid[3], grid[4] = unpack(rows)
      expect.equal(grid_of(editor:text()), grid)
    end)
  end

  test(
    "suggest keeps to a block that starts above the grid, and gv gives it again",
    function(editor)
      editor:write("boxes.transform", "[ Wall ] -> [ Spark ]\n")
      editor:open_attached(
        "boxes.puzzlescript",
        games.boxes({ levels = "(a room)\n#####\n#####\nP*O.." })
      )
      editor:go_to("(a room)", 2)
      editor:type("<C-v>jjl:Levelsmith suggest own<CR>")
      wait_for_results(editor)
      apply(editor)
      editor:wait_for("text", "(solution: R)\n##SS#\n##SS#\n")
      editor:type("gvr_")
      editor:wait_for("text", "##__#\n##__#\nP*O..")
    end
  )

  test("suggest refuses a selection that holds no cell", function(editor)
    editor:open_attached("field.ice.yaml", FIELD)
    editor:command("1,2Levelsmith suggest own")
    editor:wait_for("messages", "the selection holds no cell of this level")
    expect.equal(editor:float(), "")
  end)

  test("suggest is what the Suggest lens opens", function(editor)
    editor:open_attached("slide.ice.yaml", SLIDE)
    editor:wait_for("screen", "Suggest…")
    editor:go_to("grid:")
    editor:stub_select("Suggest", "polish")
    editor:command("lua vim.lsp.codelens.run()")
    wait_for_results(editor)
  end)

  test("suggest keeps to the selection of a code action", function(editor)
    editor:open_attached("field.ice.yaml", FIELD)
    editor:go_to('"#      #"', 3)
    editor:stub_select("Suggest", "own")
    editor:type("vlgra")
    wait_for_results(editor)
    apply(editor)
    expect.equal({ unpack(grid_of(editor:text()), 3, 4) }, { "# ..   #", "#      #" })
  end)

  test("suggest shows its progress, and can be cancelled", function(editor)
    editor:open_attached("crates.puzzlescript", CRATES)
    editor:go_to("#..***.#")
    editor:type(":Levelsmith suggest harder time=3600<CR>")
    editor:wait_until("a count", function()
      return editor:float():find("Searching… %d")
    end)
    expect.equal(is_searching(editor), true)
    editor:close_float()
    expect.equal(is_searching(editor), false)
    expect.equal(editor:text(), CRATES)
  end)

  test("suggest applies nothing to text that has changed since", function(editor)
    editor:open_attached("slide.ice.yaml", SLIDE)
    editor:type(":Levelsmith suggest polish<CR>")
    wait_for_results(editor)
    editor:command("call appendbufline('slide.ice.yaml', 0, '# Moved down.')")
    apply(editor)
    editor:wait_for("messages", "the file has changed since the search")
    expect.equal(editor:text(), "# Moved down.\n" .. SLIDE)
  end)

  test("suggest passes on the server's refusal", function(editor)
    editor:open_attached("slide.ice.yaml", SLIDE)
    editor:type(":Levelsmith suggest tidy<CR>")
    editor:wait_for("float", "`tidy`")
  end)

  test("suggest lists a preset that cannot apply, with the reason", function(editor)
    editor:open_attached("slide.ice.yaml", SLIDE)
    editor:stub_select("backward (unavailable): ")
    editor:type(":Levelsmith suggest<CR>")
    editor:wait_for("screen", "· backward")
    editor:wait_for("float", "search again")
    expect.equal(editor:has("float", "Suggested"), false)
  end)

  test("suggest says why a random game has no scripts", function(editor)
    local rules = "[ stationary Crate ] -> [ randomDir Crate ]"
    editor:open_attached("boxes.puzzlescript", games.boxes({ rules = rules, levels = "P.*.O" }))
    editor:command("Levelsmith suggest")
    editor:wait_for("messages", "random or real-time rules")
    expect.equal(editor:float(), "")
  end)

  test("suggest says why it found nothing", function(editor)
    editor:open_attached("slide.ice.yaml", SLIDE)
    editor:type(":Levelsmith suggest polish min-length=90<CR>")
    editor:wait_for("float", "Nothing to suggest: ")
    editor:wait_for("float", "90")
  end)

  test("a new file of transform rules is offered at once, and follows a rename", function(editor)
    editor:open_attached("crates.puzzlescript", CRATES)
    expect.equal(editor:completions("Levelsmith suggest o"), {})
    editor:type(":split crates.transform<CR>ichoose 1 [ Crate | ] -> [ | Crate ]<Esc><C-w>p")
    editor:wait_until("the script", function()
      return editor:completions("Levelsmith suggest o")[1] == "own"
    end)
    editor:go_to("* = Crate", 4)
    editor:command("lua vim.lsp.buf.rename('Box')")
    editor:wait_for("screen", "choose 1 [ Box | ] -> [ | Box ]")
  end)

  test("a rename reaches transform rules that are not open", function(editor)
    editor:open_attached("crates.puzzlescript", CRATES)
    editor:write("crates.transform", "choose 1 [ Crate | No Obstacle ] -> [ | Crate ]\n")
    expect.equal(editor:completions("Levelsmith suggest o"), { "own" })
    editor:go_to("* = Crate", 4)
    editor:command("lua vim.lsp.buf.rename('Box')")
    editor:wait_for("text", "* = Box")
    editor:type(":Levelsmith suggest own<CR>")
    wait_for_results(editor)
    editor:close_float()
    editor:command("buffer crates.transform")
    expect.equal(editor:text(), "choose 1 [ Box | No Obstacle ] -> [ | Box ]\n")
  end)

  test("transform rules are checked and completed against their level", function(editor)
    editor:write("crates.puzzlescript", CRATES)
    editor:open_attached("crates.transform", "choose 1 [Crat] -> []\n")
    editor:wait_for("screen", "did you mean `Crate`")
    editor:go_to("Crat", 3)
    editor:type("a<C-x><C-o>")
    editor:accept("Crate")
    editor:wait_for("text", "choose 1 [Crate] -> []")
    editor:wait_for_no_findings()
  end)
end
