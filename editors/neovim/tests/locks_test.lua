local expect = require("support.expect")
local games = require("support.games")

local ROOMS = games.boxes({ levels = "#####\n#####\nP*O..\n\nP.*O" })
local WARPS = [[
grid:
  - "########"
  - "#S 1#1 #"
  - "#\u0020    G#"
  - "########"
]]

--- Waits until the cells of a row whose colour differs from the first one's are those marked `x`.
local function wait_for_locked(editor, row, marks)
  editor:wait_until("the locked cells " .. marks, function()
    local styles, found = editor:styles(row), ""
    for _, style in ipairs(styles) do
      found = found .. (style.background == styles[1].background and "-" or "x")
    end
    return found == marks
  end)
end

local function open_rooms(editor)
  editor:command("set lines=70")
  editor:setup({ highlights = false, spoilers = false })
  editor:open("boxes.puzzlescript", ROOMS)
  editor:wait_for_server()
end

return function(test)
  test("lock and unlock take the cell under the cursor, and colour it", function(editor)
    open_rooms(editor)
    editor:go_to("P*O..", 3)
    editor:command("Levelsmith lock")
    editor:wait_for("text", "(levelsmith: lock 3,2)\n")
    expect.equal(editor:at("."), "P*O|..")
    wait_for_locked(editor, "O..", "-x-")
    editor:command("colorscheme blue")
    wait_for_locked(editor, "O..", "-x-")
    editor:command("Levelsmith lock")
    editor:wait_for("messages", "that cell is locked already")
    editor:command("Levelsmith unlock")
    expect.equal(editor:text(), ROOMS)
    wait_for_locked(editor, "O..", "---")
  end)

  test("a locked block is kept from suggestions, and is still selected", function(editor)
    editor:write("boxes.transform", "[ Wall ] -> [ Spark ]\n")
    open_rooms(editor)
    editor:go_to("#####", 3)
    editor:type("<C-v>jhh:Levelsmith lock<CR>")
    editor:wait_for("text", "(levelsmith: lock 1,0-3,1)\n")
    wait_for_locked(editor, "#####", "-xxx-")
    editor:type("gvl:Levelsmith unlock<CR>")
    wait_for_locked(editor, "#####", "-x---")
    editor:type(":Levelsmith suggest own<CR>")
    editor:wait_for("float", "search again")
    wait_for_locked(editor, "# # # # # ", "--xx------")
    editor:close_float("<CR>")
    editor:wait_for("text", "S#SSS\nS#SSS\n")
  end)

  test("locks are coloured in the level that comes into view", function(editor)
    open_rooms(editor)
    editor:command("Levelsmith spoilers")
    editor:go_to("P.*O", 1)
    editor:command("Levelsmith lock")
    wait_for_locked(editor, "P.*O", "-x--")
    editor:move_to("P*O..")
    wait_for_locked(editor, "P.*O", "----")
    editor:move_to("P.*O")
    wait_for_locked(editor, "P.*O", "-x--")
  end)

  test("locks can be made one after another, in rows with escapes too", function(editor)
    editor:open_attached("warps.ice.yaml", WARPS)
    editor:command([[g/"#[S\\]/.Levelsmith lock]])
    editor:wait_for("text", "levelsmith: lock 0,1-7,2\n")
    editor:type(":Levelsmith play<CR>")
    editor:wait_until("the warps' numbers", function()
      return editor:float():find("1# %S+1")
    end)
  end)

  test("lock needs a cell", function(editor)
    open_rooms(editor)
    editor:go_to("RULES")
    editor:command("Levelsmith lock")
    editor:wait_for("messages", "put the cursor on a cell to lock")
    expect.equal(editor:text(), ROOMS)
  end)
end
