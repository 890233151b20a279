local expect = require("support.expect")
local games = require("support.games")

local ROOM = "#########\n#P.S..*O#\n#.###.###\n#.....###\n#########"
--- The level is meant to need its spark, but the lower corridor goes round it.
local SHORTCUT = games.boxes({
  rules = "(mechanic: sparks)\n[ Player Spark ] -> [ Player ]",
  levels = "(needs: sparks)\n" .. ROOM,
})

local function open_shortcut(editor)
  editor:open_attached("boxes.puzzlescript", SHORTCUT)
  editor:go_to("(needs: sparks)", 8)
  editor:wait_for_finding("INTENT_BROKEN")
end

local function expect_mended(editor)
  editor:wait_until_gone("text", ROOM)
  editor:wait_for_no_findings()
end

local function apply_mend(editor)
  editor:wait_for("screen", "· mend INTENT_BROKEN")
  editor:wait_for("float", "search again")
  editor:wait_for("float", "1 change")
  editor:close_float("<CR>")
  expect_mended(editor)
end

return function(test)
  test("mend takes the finding under the cursor", function(editor)
    open_shortcut(editor)
    editor:type(":Levelsmith suggest mend candidates=500<CR>")
    apply_mend(editor)
  end)

  test("mend takes a finding by its rule, which is completed", function(editor)
    open_shortcut(editor)
    editor:go_to("#P.S")
    expect.equal(editor:completions("Levelsmith suggest finding="), { "finding=INTENT_BROKEN" })
    editor:type(":Levelsmith suggest finding=INTENT_BROKEN candidates=500<CR>")
    apply_mend(editor)
  end)

  test("the code action to mend opens the window for its finding", function(editor)
    open_shortcut(editor)
    editor:stub_select("Mend INTENT_BROKEN")
    editor:type("gra")
    apply_mend(editor)
  end)

  test("a ready quick fix mends its finding", function(editor)
    open_shortcut(editor)
    editor:stub_select("Add a wall at")
    editor:type("gra")
    expect_mended(editor)
  end)
end
