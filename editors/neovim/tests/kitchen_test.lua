local expect = require("support.expect")
local project = require("support.project")

local BOOK = project.read("examples/kitchen/recipes.yaml")
local KIOSK = project.read("examples/kitchen/kiosk.yaml")
local CAPTION = "floor cells reachable"
--- A recipe book whose salad needs a stove. The kiosk serves salad, and has no stove.
local HOT_SALAD = BOOK:gsub("station: prep", "station: stove")

local function write_campaign(editor)
  editor:setup()
  editor:write("recipes.yaml", BOOK)
  editor:write("quay/kiosk.yaml", KIOSK)
end

--- Waits until the quickfix list would hold just these findings, as "file: rule".
local function wait_for_findings(editor, expected)
  editor:wait_until(vim.inspect(expected), function()
    local found = editor:call(function()
      return vim.tbl_map(function(finding)
        return vim.fs.basename(vim.api.nvim_buf_get_name(finding.bufnr)) .. ": " .. finding.code
      end, vim.diagnostic.get())
    end)
    return vim.deep_equal(found, expected)
  end)
end

return function(test)
  test("a kitchen level is known by its keys, with no book", function(editor)
    editor:setup()
    editor:open("kiosk.yaml", KIOSK)
    wait_for_findings(editor, { "kiosk.yaml: RECIPE_BOOK_MISSING" })
  end)

  test("a half-typed file below a book is a kitchen level", function(editor)
    write_campaign(editor)
    editor:open("quay/new.yaml", "id: new\nnmae: New\n")
    editor:wait_for("screen", "did you mean")
  end)

  test("a broken book is known by the kitchen level beside it", function(editor)
    editor:setup()
    editor:write("kiosk.yaml", KIOSK)
    editor:open("recipes.yaml", "recipse:\n")
    editor:wait_for("screen", "did you mean")
  end)

  test(
    "a cookbook, and a workflow below a repository's kitchen book, start no server",
    function(editor)
      editor:setup()
      editor:open("home/recipes.yaml", "recipes:\n  - name: Soup\n    steps: [boil]\n")
      editor:open("home/shopping.yaml", "orders: [leeks]\n")
      editor:write("game/.git/HEAD", "")
      editor:write("game/recipes.yaml", BOOK)
      editor:open("game/ci/test.yaml", "jobs:\n  grid: [a]\n  spawns: 2\n")
      expect.equal(editor:servers(), {})
      editor:open("game/ci/level.yaml", "grid:\n")
      expect.equal(#editor:servers(), 1)
    end
  )

  test("an unsaved edit to the book lights up a kitchen that is not open", function(editor)
    write_campaign(editor)
    editor:open("recipes.yaml")
    editor:go_to("station: prep", #"station: ")
    editor:type("cwstove<Esc>")
    wait_for_findings(editor, { "kiosk.yaml: RECIPE_STATION_MISSING" })
    editor:type("u")
    wait_for_findings(editor, {})
  end)

  test("a book that changes on disk lights up open and closed kitchens", function(editor)
    write_campaign(editor)
    editor:write("_draft.yaml", (KIOSK:gsub("id: kiosk", "id: _draft")))
    editor:open("_draft.yaml")
    editor:wait_for("screen", CAPTION)
    wait_for_findings(editor, {})
    editor:write("recipes.yaml", HOT_SALAD)
    editor:wait_for("screen", "stove")
    wait_for_findings(editor, {
      "_draft.yaml: RECIPE_STATION_MISSING",
      "kiosk.yaml: RECIPE_STATION_MISSING",
    })
    editor:write("recipes.yaml", BOOK)
    wait_for_findings(editor, {})
  end)

  test("CTRL-] goes from a kitchen's pool to the recipe", function(editor)
    write_campaign(editor)
    editor:open("quay/kiosk.yaml")
    editor:wait_for("screen", CAPTION)
    editor:go_to("salad")
    editor:type("<C-]>")
    editor:wait_for("text", "name: Quayside Salad")
  end)

  test("running a kitchen's caption does no harm", function(editor)
    write_campaign(editor)
    editor:open("quay/kiosk.yaml")
    editor:run_lens("grid:", "18/18 " .. CAPTION)
    -- Wait for a hover. Responses come in order, so the lens has run by the time that it shows.
    editor:go_to("salad")
    editor:type("K")
    editor:wait_for("popup", "Quayside Salad")
    expect.equal(editor:has("messages", "does not support"), false)
    expect.equal(editor:has("screen", CAPTION), true)
  end)

  test("kitchen floor that is cut off is dimmed, with no sign or message", function(editor)
    write_campaign(editor)
    local closet = KIOSK:gsub('  %- "#########"\ntiles', '  - "#########"\n  - "#..######"\ntiles')
    editor:open("quay/kiosk.yaml", closet)
    editor:wait_for("screen", "18/20 " .. CAPTION)
    local function is_dimmed(row)
      return editor:styles(row)[2].foreground == editor:highlight("LevelsmithCutOff").fg
    end
    editor:wait_until("the closet to dim", function()
      return is_dimmed("#..######")
    end)
    expect.equal(is_dimmed("#..===..#"), false)
    assert(editor:screen():find('\n  %- "#%.%.######"\n'), "the row has a sign or a message")

    editor:go_to("#..######", 1)
    editor:type("kr.")
    editor:wait_until("the opened closet to brighten", function()
      return not is_dimmed("#..######")
    end)
  end)
end
