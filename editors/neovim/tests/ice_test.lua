local expect = require("support.expect")
local project = require("support.project")

local LAKE = project.read("examples/ice/lake.ice.yaml")
local VERDICT = "✓ 11 moves · 1 solution · medium"
local SHORTCUT = "par is 11, but this 8-move route wins"

local function open_lake(editor, text)
  editor:setup()
  editor:open("lake.ice.yaml", text or LAKE)
  editor:wait_for("screen", VERDICT)
end

--- Puts the cursor on the wall at (4,2). Removing it opens an 8-move route.
local function go_to_wall(editor)
  editor:go_to('"#   #   #  #"', 5)
end

return function(test)
  test("a finding shows on its value and beside it", function(editor)
    open_lake(editor, (LAKE:gsub("par: 11", "par: 12")))
    editor:wait_for("screen", "par is 12, but this 11-move route wins")
    local findings = editor:diagnostics()
    expect.equal(#findings, 1)
    local found = findings[1]
    expect.equal({ found.source, found.code }, { "levelsmith", "PAR_MISMATCH" })
    expect.equal(vim.split(LAKE, "\n")[found.lnum + 1], "par: 11")
    expect.equal({ found.col, found.end_col }, { 5, 7 })
  end)

  test("the lenses are drawn in order", function(editor)
    open_lake(editor)
    local line = editor:screen():match("✓[^\n]*")
    expect.equal(line, VERDICT .. " | Solve | Insert solution | Set par | Suggest…")
  end)

  test("a shortcut shows while typing, and goes on undo", function(editor)
    open_lake(editor)
    expect.equal(editor:diagnostics(), {})
    go_to_wall(editor)
    editor:type("s ")
    editor:wait_for("screen", SHORTCUT)
    editor:wait_for("screen", "✓ 8 moves")
    expect.equal(
      editor:call(function()
        return vim.fn.mode()
      end),
      "i"
    )
    editor:type("<Esc>u")
    editor:wait_for("screen", VERDICT)
    editor:wait_for_no_findings()
  end)

  test("a ragged row keeps the last verdict, marked as stale", function(editor)
    open_lake(editor)
    go_to_wall(editor)
    editor:type("i#")
    editor:wait_for("screen", VERDICT .. " (stale)")
  end)

  test("K explains a tile", function(editor)
    open_lake(editor)
    editor:go_to('"#      .   #"', 8)
    editor:type("K")
    editor:wait_until("a hover on the dirt at (7,4)", function()
      local hover = editor:popup():lower()
      return hover:find("dirt") and hover:find("%(7, ?4%)")
    end)
  end)

  test("the Insert solution lens writes the solution", function(editor)
    open_lake(editor, (LAKE:gsub("solution: %u+\n", "")))
    expect.equal(editor:has("text", "solution:"), false)
    editor:run_lens("grid:", "Insert solution")
    editor:wait_for("text", "solution:")
    expect.equal(editor:text(), LAKE)
  end)

  test("the Set par lens accepts a shortcut", function(editor)
    open_lake(editor)
    go_to_wall(editor)
    editor:type("r ")
    editor:wait_for("screen", SHORTCUT)
    editor:run_lens("grid:", "Set par")
    editor:wait_for("text", "par: 8\n")
  end)

  test("gra offers the quick fix", function(editor)
    open_lake(editor)
    go_to_wall(editor)
    editor:type("r ")
    editor:wait_for("screen", SHORTCUT)
    editor:go_to("par: 11", 5)
    editor:stub_select("Set par to 8")
    editor:type("gra")
    editor:wait_for("text", "par: 8\n")
  end)

  test(":Levelsmith par and solution repair a file with CRLF and a BOM", function(editor)
    local function as_windows(text)
      return "\239\187\191" .. text:gsub("\n", "\r\n")
    end
    open_lake(
      editor,
      as_windows(LAKE:gsub("par: 11", "par: 3"):gsub("solution: %u+", "solution: U"))
    )
    editor:type(":Levelsmith par<CR>")
    editor:wait_for("text", "par: 11\n")
    editor:type(":Levelsmith solution<CR>")
    editor:wait_for("text", LAKE)
    editor:command("write")
    expect.equal(vim.fn.readblob(editor.folder .. "/lake.ice.yaml"), as_windows(LAKE))
  end)

  test("every example opens solved and without findings", function(editor)
    editor:setup()
    local files = vim.fn.globpath(project.root .. "/examples/ice", "*.ice.yaml", false, true)
    assert(#files > 0, "found no examples")
    for _, file in ipairs(files) do
      local name = vim.fs.basename(file)
      local text = project.read("examples/ice/" .. name)
      editor:open(name, text)
      editor:wait_for("screen", ("✓ %s moves · 1 solution"):format(text:match("\npar: (%d+)")))
      expect.equal(editor:diagnostics(), {})
    end
  end)
end
