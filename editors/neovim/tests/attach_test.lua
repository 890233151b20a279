local expect = require("support.expect")
local project = require("support.project")

local LAKE = project.read("examples/ice/lake.ice.yaml")
local WRONG_PAR = LAKE:gsub("par: 11", "par: 12")
local VERDICT = "✓ 11 moves"

return function(test)
  test("other YAML starts no server", function(editor)
    editor:setup()
    editor:open("workflow.yaml", "on: push\njobs:\n  game: ice\n")
    editor:open("dessert.yaml", "game: ice cream\n")
    editor:open("nice.yaml", "# game: ice\ngame: icehockey\n")
    editor:open("notes.txt", "game: ice\n")
    expect.equal(editor:servers(), {})
    editor:open("lake.ice.yaml", LAKE)
    expect.equal(#editor:servers(), 1)
  end)

  for _, case in ipairs({
    { "lake.ice.yml", "" },
    { "LAKE.ICE.YAML", "" },
    { "étang gelé [2].ice.yaml", "" },
    { "plain.yaml", "game: ice\n" },
    { "quoted.yml", '"game": "ice" # slippery\n' },
  }) do
    test(case[1] .. " is a level", function(editor)
      editor:setup()
      editor:open(case[1], case[2] .. LAKE)
      editor:wait_for("screen", VERDICT)
    end)
  end

  test("typing `game: ice` makes a level", function(editor)
    editor:setup()
    editor:open("draft.yaml", LAKE)
    expect.equal(editor:servers(), {})
    editor:type("Ogame: ice<Esc>")
    editor:wait_for("screen", VERDICT)
  end)

  test("setup reaches a level that is already open, and may run twice", function(editor)
    editor:open("lake.ice.yaml", LAKE)
    editor:setup()
    editor:setup()
    editor:wait_for("screen", VERDICT)
    expect.equal(#editor:servers(), 1)
  end)

  test("a reloaded level keeps its lenses", function(editor)
    editor:setup()
    editor:open("lake.ice.yaml", LAKE)
    editor:wait_for("screen", VERDICT)
    editor:open("lake.ice.yaml", (LAKE:gsub("#   #   #  #", "#       #  #")))
    editor:wait_for("screen", "✓ 8 moves")
  end)

  test("a disabled server stays off", function(editor)
    editor:setup()
    editor:command("lua vim.lsp.enable('levelsmith', false)")
    editor:open("lake.ice.yaml", LAKE)
    expect.equal(editor:servers(), {})
  end)

  test("other buffers and other sources keep their look", function(editor)
    editor:setup()
    editor:open("lake.ice.yaml", WRONG_PAR)
    editor:call(function()
      local other = vim.api.nvim_create_namespace("other")
      vim.diagnostic.set(other, 0, { { lnum = 0, col = 0, message = "from another tool" } })
    end)
    editor:wait_for("screen", "par is 12")
    expect.equal(editor:has("screen", "from another tool"), false)
    editor:open("other.yaml", "a: 1\n")
    local lenses_on = editor:call(function()
      return vim.fn.has("nvim-0.12") == 1 and vim.lsp.codelens.is_enabled({ bufnr = 0 })
        or #vim.lsp.get_clients({ bufnr = 0 }) > 0
    end)
    expect.equal(lenses_on, false)
  end)

  test("a user's own style of inline messages is kept", function(editor)
    editor:command("lua vim.diagnostic.config({ virtual_text = { prefix = '>>>' } })")
    editor:setup()
    editor:open("lake.ice.yaml", WRONG_PAR)
    editor:wait_for("screen", ">>> par is 12")
  end)

  test("inline messages can be turned off", function(editor)
    editor:setup({ inline_messages = false })
    editor:open("lake.ice.yaml", WRONG_PAR)
    editor:wait_for("screen", VERDICT)
    editor:wait_until("the finding", function()
      return #editor:diagnostics() == 1
    end)
    expect.equal(editor:has("screen", "par is 12"), false)
  end)

  test("lenses can be turned off", function(editor)
    editor:setup({ lenses = false })
    editor:open("lake.ice.yaml", WRONG_PAR)
    editor:wait_for("screen", "par is 12")
    editor:command("Levelsmith par")
    editor:wait_for_no_findings()
    expect.equal(editor:lens_line(), nil)
  end)

  test("setup names an option that it does not have", function(editor)
    local ok, problem = pcall(editor.setup, editor, { cmd = "levelsmith" })
    expect.equal(ok, false)
    assert(problem:find("setup() has no option `cmd`", 1, true), problem)
  end)
end
