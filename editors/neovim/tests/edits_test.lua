local expect = require("support.expect")
local games = require("support.games")

local ROWS = games.boxes({ levels = "P*O\n\nP.*O\n\nP..*O" })

--- Levels that have rows in common, so that only the rows around one tell which it is.
local ONE, TWO, THREE =
  "######\n#P*O.#\n######", "######\n#P.*O#\n######", "######\n#.P*O#\n#....#\n######"

local function rooms(...)
  return games.boxes({ levels = table.concat({ ... }, "\n\n") })
end

--- Puts a line at the top of the buffer while the server's first edit is on its way, and keeps the
--- replies to all edits in `g:replies`.
local function type_before_first_edit(editor)
  editor:call(function()
    local handlers = vim.lsp.get_clients()[1].handlers
    local handler = handlers["workspace/applyEdit"]
    vim.g.replies = {}
    handlers["workspace/applyEdit"] = function(...)
      if #vim.g.replies == 0 then
        vim.fn.append(0, "(typed)")
      end
      local reply = handler(...)
      vim.g.replies = vim.list_extend(vim.g.replies, { reply.applied })
      return reply
    end
  end)
end

local function run_action(editor, title)
  editor:stub_select(title)
  editor:type("gra")
end

local function cursor_line(editor)
  return editor:call(function()
    return vim.fn.line(".")
  end)
end

return function(test)
  test("a burst of commands puts each par above its level", function(editor)
    editor:open_attached("boxes.puzzlescript", ROWS)
    editor:type(":g/^P.*O$/Levelsmith par<CR>")
    local levels = "(par: 1)\nP*O\n\n(par: 2)\nP.*O\n\n(par: 3)\nP..*O"
    editor:wait_for_text(games.boxes({ levels = levels }))
    expect.equal(editor:at("."), "|P..*O")
  end)

  test("an edit of a text that has moved on is refused, and made again", function(editor)
    editor:open_attached("boxes.puzzlescript", ROWS)
    type_before_first_edit(editor)
    editor:go_to("P.*O")
    editor:command("Levelsmith par")
    editor:wait_for_text("(typed)\n" .. ROWS:gsub("P%.%*O", "(par: 2)\n%0"))
    local replies = editor:call(function()
      return vim.g.replies
    end)
    expect.equal(replies, { false, true })
  end)

  test("a code action for a text that has moved on is refused", function(editor)
    editor:open_attached("boxes.puzzlescript", ROWS)
    -- Neovim applies code actions itself, and checks their version from the first change on.
    editor:command("call append(0, '(earlier)')")
    editor:go_to("P.*O")
    editor:call(function()
      vim.ui.select = function(items, _, choose)
        vim.fn.append(0, "(typed)")
        choose(items[1], 1)
      end
    end)
    editor:type("gra")
    editor:wait_for("messages", "newer than edits")
    expect.equal(editor:text(), "(typed)\n(earlier)\n" .. ROWS)
  end)

  test("a run is saved in the text as it is by then", function(editor)
    editor:open_attached("boxes.puzzlescript", ROWS)
    editor:go_to("P.*O")
    editor:type(":Levelsmith play<CR>ll")
    editor:wait_for("float", "Won!")
    -- Change the text once, while the request for the edit is in flight.
    editor:call(function()
      vim.api.nvim_create_autocmd("LspRequest", {
        callback = function(event)
          if event.data.request.method == "levelsmith/edit" then
            vim.fn.appendbufline("boxes.puzzlescript", 0, "(typed)")
            return true
          end
        end,
      })
    end)
    editor:type("s")
    editor:wait_for("float", "Saved as the solution of level 2 of 3.")
    editor:close_float()
    expect.equal(editor:text(), "(typed)\n" .. ROWS:gsub("P%.%*O", "(solution: RR)\n%0"))
  end)

  test("edits land in a buffer that was changed while its server was down", function(editor)
    editor:open_attached("boxes.puzzlescript", ROWS)
    editor:command("lua vim.lsp.get_clients()[1]:stop()")
    editor:wait_until("the server to stop", function()
      return #editor:servers() == 0
    end)
    editor:command("call append(0, '(down)') | Levelsmith restart")
    editor:wait_for_server()
    editor:command("call append(0, '(up)') | $ | execute 'Levelsmith par'")
    editor:wait_for_text("(up)\n(down)\n" .. ROWS:gsub("P%.%.%*O", "(par: 3)\n%0"))
    editor:command("edit!")
    editor:wait_for_server()
    editor:command("$ | Levelsmith solution")
    editor:wait_for_text((ROWS:gsub("P%.%.%*O", "(solution: RRR)\n%0")))
  end)

  test("an edit of a buffer that is not modifiable is refused", function(editor)
    editor:open_attached("boxes.puzzlescript", ROWS)
    editor:command("set nomodifiable | Levelsmith par")
    editor:wait_for("messages", "not 'modifiable'")
    expect.equal(editor:text(), ROWS)
  end)

  test("marks, cursors and the selection stay on their cells through a suggestion", function(editor)
    editor:write("boxes.transform", "[ Wall ] -> [ Spark ]\n")
    editor:open_attached("boxes.puzzlescript", rooms(ONE, THREE, TWO))
    editor:go_to("#.P*O#", 2)
    editor:type("majmB:split<CR>k<C-v>jl<Esc>:Levelsmith suggest own<CR>")
    editor:wait_for("float", "Suggested")
    editor:close_float("<CR>")
    editor:wait_for("text", "(par: 1)")
    local places = vim.tbl_map(function(mark)
      return editor:at(mark)
    end, { "'a", "'B", "'<", "'>", "." })
    expect.equal(places, { "S.|P*OS", "S.|...S", "S.|P*OS", "S..|..S", "S..|..S" })
    editor:command("wincmd w")
    expect.equal(editor:at("."), "S.|...S")
    editor:type(":Levelsmith play<CR>")
    editor:wait_for("screen", "level 2 of 3")
  end)

  test("a suggestion applied from the rules keeps its level in view", function(editor)
    editor:write("boxes.transform", "[ Wall ] -> [ Spark ]\n")
    editor:open_attached("boxes.puzzlescript", rooms(ONE, THREE, TWO))
    editor:move_to("#.P*O#")
    editor:move_to("RULES")
    editor:type(":Levelsmith suggest own<CR>")
    editor:wait_for("float", "Suggested")
    editor:close_float("<CR>")
    editor:wait_for("text", "S.P*OS")
    expect.equal(editor:at("."), "|RULES")
    editor:type(":Levelsmith play<CR>")
    editor:wait_for("screen", "level 2 of 3")
  end)

  test("a selection that is being made stays through an edit, as does the window", function(editor)
    editor:open_attached("boxes.puzzlescript", rooms(ONE, TWO))
    editor:go_to("#P.*O#", 1)
    editor:type("kvjl<Cmd>Levelsmith solution<CR>")
    editor:wait_for("text", "(solution: RR)\n" .. TWO)
    expect.equal({ editor:at("v"), editor:at(".") }, { "#|#####", "#P|.*O#" })
    editor:type("<Esc>:Levelsmith par | new<CR>")
    editor:wait_for("screen", "(par: 2)")
    expect.equal(editor:text(), "\n")
  end)

  test("code actions move a level, and the cursor and its marks go with it", function(editor)
    editor:open_attached("boxes.puzzlescript", rooms(ONE, TWO, THREE))
    editor:go_to("#P*O.#", 3)
    editor:command("normal! ma")
    editor:move_to("#P*O.#", 2)
    editor:command("normal! k")
    local first_line = cursor_line(editor)
    run_action(editor, "Move level 1 down")
    editor:wait_for_text(rooms(TWO, ONE, THREE))
    expect.equal({ cursor_line(editor), editor:at("'a") }, { first_line + 4, "#P*|O.#" })
    editor:wait_for("screen", "level 2: needed")
    run_action(editor, "Move level 2 down")
    editor:wait_for_text(rooms(TWO, THREE, ONE))
    run_action(editor, "Move level 3 up")
    editor:wait_for_text(rooms(TWO, ONE, THREE))
    expect.equal({ cursor_line(editor), editor:at(".") }, { first_line + 4, "##|####" })
    editor:type("u")
    editor:wait_for_text(rooms(TWO, THREE, ONE))
  end)

  test("code actions duplicate, remove and add a level", function(editor)
    editor:open_attached("boxes.puzzlescript", rooms(ONE, TWO, THREE))
    editor:move_to("#P.*O#", 3)
    local line = cursor_line(editor)
    run_action(editor, "Duplicate level")
    editor:wait_for_text(rooms(ONE, TWO, TWO, THREE))
    expect.equal({ cursor_line(editor), editor:at(".") }, { line, "#P.|*O#" })
    run_action(editor, "Remove level")
    editor:wait_for_text(rooms(ONE, TWO, THREE))
    editor:move_to("#P*O.#")
    run_action(editor, "Add a level")
    editor:wait_until("the new level", function()
      return editor:text():find(vim.pesc(ONE) .. "\n\n[#.P\n]+\n\n" .. vim.pesc(TWO))
    end)
    editor:type(":Levelsmith play<CR>")
    editor:wait_for("screen", "level 1 of 4")
  end)
end
