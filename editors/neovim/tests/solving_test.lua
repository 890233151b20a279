local expect = require("support.expect")
local project = require("support.project")

local LAKE = project.read("examples/ice/lake.ice.yaml")

local function with_budget(budget)
  return { settings = { levelsmith = { ice = { budget = budget } } } }
end

return function(test)
  test("the lens follows a background solve", function(editor)
    editor:setup({}, with_budget({ quick = 1 }))
    editor:open("lake.ice.yaml", LAKE)
    editor:wait_for("screen", "✓ 11 moves")
    editor:go_to('"#   #   #  #"', 5)
    editor:type("r ")
    editor:wait_for("screen", "✓ 8 moves")
  end)

  -- Wait for the edited level's lenses first, so that only the solve can bring the verdict.
  test("the lens follows a solve that ends long after the last edit", function(editor)
    editor:setup({}, with_budget({ quick = 1, normal = 1 }))
    editor:open("lake.ice.yaml", LAKE)
    editor:wait_for("screen", "Insert solution")
    editor:type("ggO# The lenses move down.<Esc>")
    editor:wait_for("text", "down.")
    editor:wait_until("the lenses to move", function()
      return editor:lens_line() == "grid:"
    end)
    editor:wait_until("the budget to run out", function()
      return vim.tbl_get(editor:diagnostics(), 1, "code") == "SOLVER_LIMIT"
    end)
    expect.equal(editor:has("screen", "✓"), false)
    editor:type(":Levelsmith solve<CR>")
    editor:wait_for("screen", "✓ 11 moves · 1 solution · medium")
    editor:wait_for_no_findings()
  end)
end
