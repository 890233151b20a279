local expect = require("support.expect")
local project = require("support.project")

--- A level that the moves RDR win. Without the wall at (4,1), RD wins.
local POND = [[
par: 3
grid:
  - "#######"
  - "#S  # #"
  - "##    #"
  - "#    G#"
  - "#  #  #"
  - "#######"
]]

local function open_pond(editor, options)
  editor:setup(options)
  editor:open("pond.ice.yaml", POND)
  editor:wait_for("screen", "✓ 3 moves")
end

--- Waits for these rows to be drawn, one below the other and starting in one column.
local function wait_for_rows(editor, rows)
  editor:wait_until(table.concat(rows, "\n"), function()
    local drawn = vim.iter(editor:screen():gmatch('%- "(.-)"')):join("\n")
    return drawn:find(table.concat(rows, "\n"), 1, true)
  end)
end

local function count_distinct(styles)
  local seen = {}
  for _, style in ipairs(styles) do
    seen[style.foreground or "none"] = true
  end
  return vim.tbl_count(seen)
end

return function(test)
  test("the path moves after an edit, and leaves the text alone", function(editor)
    open_pond(editor)
    wait_for_rows(editor, { "#S→↓# #", "## ↓  #", "#  →→G#" })
    expect.equal(editor:text(), POND)
    editor:go_to("#S  # #", 4)
    editor:type("r ")
    wait_for_rows(editor, { "#S→→→↓#", "##   ↓#", "#    G#" })
  end)

  test("the path tints a tile without covering it", function(editor)
    open_pond(editor)
    editor:wait_for("screen", "#S→")
    local start, arrow = unpack(editor:styles("S→"))
    assert(start.background, "the start has no tint")
    expect.equal(start.background, arrow.background)
  end)

  test("the path goes when the level cannot be won", function(editor)
    open_pond(editor)
    editor:wait_for("screen", "#S→")
    editor:go_to("#S  # #", 2)
    editor:type("r#")
    wait_for_rows(editor, { "#S# # #", "##    #", "#    G#" })
  end)

  test("the path arrives with a background solve", function(editor)
    editor:setup({}, { settings = { levelsmith = { ice = { budget = { quick = 1 } } } } })
    editor:open("pond.ice.yaml", POND)
    editor:wait_for("screen", "#S→↓# #")
  end)

  test(":Levelsmith path toggles the path", function(editor)
    open_pond(editor, { path = false })
    expect.equal(editor:has("screen", "#S  # #"), true)
    editor:command("Levelsmith path")
    editor:wait_for("screen", "#S→↓# #")
    editor:command("Levelsmith path")
    expect.equal(editor:has("screen", "#S  # #"), true)
  end)

  test("a key completes as it is typed", function(editor)
    open_pond(editor)
    editor:type("Odiffi")
    editor:wait_for("menu", "difficulty")
    expect.equal(editor:text(), "diffi\n" .. POND)
    editor:accept("difficulty")
    editor:wait_for("text", "difficulty: ")
  end)

  test("a tile completes", function(editor)
    open_pond(editor)
    editor:go_to("#  #  #", 1)
    editor:type("s<C-x><C-o>")
    editor:accept("lava")
    editor:wait_for("text", '"#~ #  #"')
  end)

  test("an empty ice file completes to a level that can be won", function(editor)
    editor:setup()
    editor:open("new.ice.yaml", "")
    editor:wait_until("the server", function()
      return #editor:diagnostics() > 0
    end)
    editor:type("il")
    editor:accept("level")
    editor:wait_for("screen", "✓")
    editor:wait_for_no_findings()
  end)

  test("inlay hints stand after a kitchen's rows", function(editor)
    editor:setup()
    editor:open("kiosk.yaml", project.read("examples/kitchen/kiosk.yaml"))
    editor:wait_until("station ids", function()
      return editor:screen():find('"#d%.%.P%.%.V#"[^\n]*serve_0')
    end)
  end)

  test("a warp's partner is highlighted under the cursor", function(editor)
    editor:setup({ path = false })
    editor:open("warp.ice.yaml", (POND:gsub("#  #  #", "#1 # 1#")))
    editor:wait_for("screen", "✓")
    local function is_partner_marked()
      return editor:styles("#1 # 1#")[6].background ~= nil
    end
    expect.equal(is_partner_marked(), false)
    editor:type("/1 #<CR>:nohlsearch<CR>")
    editor:wait_until("the partner's highlight", function()
      return editor:has("screen", ":nohlsearch") and is_partner_marked()
    end)
    editor:type("gg")
    editor:wait_until("the highlight to go", function()
      return not is_partner_marked()
    end)
  end)

  test("each tile has its own colour, on either background", function(editor)
    local tiles = "_#SG.X~i1P*B"
    editor:setup()
    editor:command("lua vim.diagnostic.enable(false)")
    editor:open("tiles.ice.yaml", ('grid:\n  - "%s"\n'):format(tiles))
    editor:wait_until("twelve colours", function()
      return count_distinct(editor:styles(tiles)) == #tiles
    end)
    local on_dark = editor:styles(tiles)
    editor:command("set background=light")
    expect.equal(count_distinct(vim.list_extend(editor:styles(tiles), on_dark)), 2 * #tiles)
  end)

  test("a user's own tile colour is kept", function(editor)
    editor:command("highlight LevelsmithGoal guifg=#123456")
    open_pond(editor)
    editor:wait_until("the user's colour", function()
      return editor:styles("G#")[1].foreground == 0x123456
    end)
  end)
end
