local expect = require("support.expect")
local games = require("support.games")
local project = require("support.project")

local SLIDE = project.read("examples/ice/first-slide.ice.yaml")
local CRATES = project.read("examples/puzzlescript/crates.puzzlescript")

--- Each change of one cell that makes this level winnable leaves a design warning.
local BLOCKED = [[
grid:
  - "########"
  - "#S  #  #"
  - "#   # G#"
  - "########"
]]

local function suggest(editor, arguments)
  editor:type(":Levelsmith suggest " .. arguments .. "<CR>")
  editor:wait_for("float", "search again")
  editor:wait_for("float", "Suggested")
end

--- Starts a search that only a key can end, and waits for its second result.
local function start_endless_search(editor)
  editor:open_attached("crates.puzzlescript", CRATES)
  editor:go_to("#.O#O.#")
  editor:type(":Levelsmith suggest inspire time=3600<CR>")
  editor:wait_for("float", "\n   2  ")
end

--- Starts a search whose lists never reach the window. `:SendList` sends lists in their place, made
--- of three of its results, which are titled "first", "second" and "third".
local function start_held_search(editor)
  editor:open_attached("crates.puzzlescript", CRATES)
  editor:call(function()
    local handlers = vim.lsp.get_clients()[1].handlers
    local handle, held = handlers["levelsmith/suggested"], nil
    handlers["levelsmith/suggested"] = function(_, params)
      held = held or (#params.results >= 3 and params or nil)
      vim.g.has_list = held ~= nil
    end
    vim.api.nvim_create_user_command("SendList", function(call)
      local list = vim.deepcopy(assert(held, "no list has come"))
      list.results = vim.tbl_map(function(title)
        local result = list.results[({ first = 1, second = 2, third = 3 })[title]]
        return vim.tbl_extend("force", result, { title = title })
      end, call.fargs)
      handle(nil, list)
    end, { nargs = "*" })
  end)
  editor:go_to("#.O#O.#")
  editor:type(":Levelsmith suggest inspire time=3600<CR>")
  editor:wait_until("three results", function()
    return editor:call(function()
      return vim.g.has_list
    end)
  end)
end

local function file_name(editor)
  return editor:call(function()
    return vim.fn.expand("%:t")
  end)
end

return function(test)
  test("a suggestion can be applied while the search goes on", function(editor)
    start_endless_search(editor)
    editor:type("j")
    editor:wait_for("float", "Searching…")
    local length = editor:float():match("> %d+ +(%d+) move")
    editor:close_float("<CR>")
    assert(editor:text() ~= CRATES, "nothing was applied")
    editor:wait_for("text", ("#######\n\n(par: %s)"):format(length))
  end)

  test("a stopped search keeps its suggestions", function(editor)
    start_endless_search(editor)
    editor:type("s")
    editor:wait_for("float", "search again")
    editor:wait_for("float", "\n   2  ")
  end)

  test("a search for suggestions can be stopped before its progress begins", function(editor)
    editor:open_attached("crates.puzzlescript", CRATES)
    editor:type(":Levelsmith suggest inspire time=3600<CR>s")
    editor:wait_for("float", "search again")
  end)

  test("the best suggestion is shown until one is chosen, which then stays", function(editor)
    start_held_search(editor)
    editor:command("SendList third")
    editor:wait_for("float", "> 1  third")
    editor:command("SendList second third")
    editor:wait_for("float", "> 1  second")
    editor:type("j")
    editor:wait_for("float", "> 2  third")
    local boards = editor:float():match("Now.-\n%s*\n")
    editor:command("SendList third first")
    editor:wait_for("float", "> 1  third")
    editor:command("SendList first second")
    editor:wait_for("float", "> 3  third")
    expect.equal(editor:float():match("Now.-\n%s*\n"), boards)
  end)

  test("a suggestion says what it changes, and which characters it adds", function(editor)
    editor:write("boxes.transform", "[ Player | Target ] -> [ | Player Target ]\n")
    editor:open_attached("boxes.puzzlescript", games.boxes({ levels = "PO.*.\n....." }))
    suggest(editor, "own")
    assert(editor:float():find("\n +Move the player"), editor:float())
    assert(editor:float():find("New in the legend: %S+ = %a+ and %a+"), editor:float())
    editor:wait_for("float", ". PO. * .")
  end)

  test("a suggestion names the findings that it brings", function(editor)
    editor:open_attached("blocked.ice.yaml", BLOCKED)
    editor:wait_for_finding("UNSOLVABLE")
    suggest(editor, "mend candidates=200")
    assert(editor:float():find("Brings %u"), editor:float())
  end)

  test("a cropped suggestion is drawn and applied", function(editor)
    local room = "########\n#P*O...#\n#......#\n#......#\n########"
    editor:open_attached("boxes.puzzlescript", games.boxes({ levels = room }))
    suggest(editor, "tighten candidates=2000")
    editor:wait_for("float", "Suggested, cropped to 5×3")
    editor:wait_for("float", "# P * O . . . #     # P * O #")
    editor:close_float("<CR>")
    editor:wait_for("text", "\n#####\n#P*O#\n#####\n")
  end)

  test("a long list of suggestions follows the choice on a small screen", function(editor)
    editor:command("set columns=80 lines=24")
    editor:open_attached("crates.puzzlescript", CRATES)
    suggest(editor, "polish top=9")
    editor:type("9")
    for _, text in ipairs({ "> 9 ", "to 9 of 9", "Suggested", "q close" }) do
      editor:wait_for("screen", text)
    end
  end)

  test("a suggestion is added below its level in a game", function(editor)
    editor:open_attached("boxes.puzzlescript", games.boxes({ levels = ".P*O\n\nP.*O" }))
    suggest(editor, "polish")
    editor:close_float("a")
    editor:wait_for("messages", "the suggestion is now level 2")
    editor:wait_for("text", "\n.P*O\n\n(par: 2)\n(solution: RR)\nP.*O\n\nP.*O\n")
  end)

  test("an ice suggestion is added as a new file, never over another", function(editor)
    editor:open_attached("slide.ice.yaml", SLIDE)
    suggest(editor, "polish")
    editor:close_float("a")
    local name = file_name(editor)
    assert(name ~= "slide.ice.yaml" and editor:has("text", "solution: "), name)
    editor:wait_for_server()
    editor:command("bwipeout!")
    expect.equal(editor:text(), SLIDE)

    suggest(editor, "polish")
    editor:write(name, "# Mine.\n")
    editor:type("a")
    editor:wait_for("messages", ("`%s` exists already"):format(name))
    assert(os.remove(editor.folder .. "/" .. name))
    editor:command(("messages clear | call bufload(bufadd('%s'))"):format(name))
    editor:type("a")
    editor:wait_for("messages", ("`%s` exists already"):format(name))

    editor:type("r")
    editor:wait_for("float", "search again")
    editor:close_float("a")
    assert(not vim.list_contains({ name, "slide.ice.yaml" }, file_name(editor)), "no new file")
  end)
end
