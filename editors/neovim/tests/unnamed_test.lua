local expect = require("support.expect")
local games = require("support.games")
local project = require("support.project")

local GAME = games.boxes({ levels = "(par: 9)\nP.*O" })
local ICE = "game: ice\n"
  .. project.read("examples/ice/first-slide.ice.yaml"):gsub("par: 4", "par: 9")

--- Makes an unnamed buffer, and puts text into it as `p` would.
local function new_buffer(editor, filetype, text)
  editor:command("enew | set filetype=" .. filetype)
  editor:call(function(lines)
    vim.fn.setreg('"', lines, "l")
  end, text)
  editor:type("Vp")
  editor:wait_for_text(text)
end

--- The tail of each buffer's name, of unlisted ones too.
local function buffers(editor)
  return editor:call(function()
    return vim.tbl_map(function(buf)
      return vim.fs.basename(vim.api.nvim_buf_get_name(buf))
    end, vim.api.nvim_list_bufs())
  end)
end

local function wait_for_buffers(editor, names)
  editor:wait_until("the buffers " .. vim.inspect(names), function()
    return vim.deep_equal(buffers(editor), names)
  end)
end

--- Fails unless an error has been reported, and clears it.
local function expect_error(editor, text)
  editor:wait_for("messages", text)
  editor:command("let v:errmsg = ''")
end

return function(test)
  for filetype, case in pairs({
    puzzlescript = { text = GAME, verdict = "✓ 2 moves", par = "(par: 2)" },
    yaml = { text = ICE, verdict = "✓ 4 moves", par = "par: 4" },
  }) do
    test("an unnamed " .. filetype .. " buffer has its findings, lenses and edits", function(editor)
      editor:setup()
      new_buffer(editor, filetype, case.text)
      editor:wait_for("screen", "par is 9")
      editor:wait_for("screen", case.verdict)
      editor:command("Levelsmith par")
      editor:wait_for("text", case.par)
      editor:wait_until_gone("screen", "par is 9")
      expect.equal(buffers(editor), { "untitled." .. filetype })
    end)
  end

  test("two unnamed buffers keep their findings and edits apart", function(editor)
    editor:setup()
    new_buffer(editor, "puzzlescript", GAME)
    editor:wait_for("screen", "par is 9")
    new_buffer(editor, "puzzlescript", games.boxes({ levels = "(par: 7)\nP..*O" }))
    editor:wait_for("screen", "par is 7")
    editor:command("Levelsmith par")
    editor:wait_for("text", "(par: 3)")
    editor:command("buffer 1")
    editor:wait_for("screen", "par is 9")
    expect.equal({ editor:text(), #buffers(editor) }, { GAME, 2 })
  end)

  test("a definition and a rename stay in an unnamed buffer", function(editor)
    editor:setup()
    new_buffer(editor, "puzzlescript", GAME)
    editor:wait_for("screen", "par is 9")
    editor:go_to("Crate ] ->")
    editor:type("<C-]>")
    editor:wait_until("the jump", function()
      return editor:at(".") == "|Crate"
    end)
    editor:command("lua vim.lsp.buf.rename('Box')")
    editor:wait_for_text((GAME:gsub("Crate", "Box")))
    expect.equal(#buffers(editor), 1)
  end)

  for _, command in ipairs({ "write", "saveas" }) do
    test(":" .. command .. " gives an unnamed buffer its name", function(editor)
      editor:setup()
      new_buffer(editor, "puzzlescript", GAME)
      editor:wait_for("screen", "par is 9")
      editor:type(":" .. command .. " my game.pz<CR>")
      wait_for_buffers(editor, { "my game.pz" })
      editor:command("Levelsmith par")
      editor:wait_for("text", "(par: 2)")
      editor:wait_until_gone("screen", "par is 9")
      editor:command("write")
      local written = vim.fn.readfile(editor.folder .. "/my game.pz")
      expect.equal(table.concat(written, "\n") .. "\n", editor:text())
      expect.equal(buffers(editor), { "my game.pz" })
    end)
  end

  test("an unnamed buffer is written to no file unasked, and keeps its text", function(editor)
    editor:setup()
    editor:write("other.pz", "kept\n")
    new_buffer(editor, "puzzlescript", GAME)
    editor:wait_for("screen", "par is 9")
    editor:type(":wq<CR>")
    expect_error(editor, "E32: No file name")
    editor:type(":write other.pz<CR>")
    expect_error(editor, "E13: File exists")
    expect.equal(vim.fn.readdir(editor.folder), { "other.pz" })
    expect.equal(vim.fn.readfile(editor.folder .. "/other.pz"), { "kept" })
    editor:type(":edit!<CR>")
    editor:wait_until("the second refusal", function()
      return select(2, editor:messages():gsub("E32", "")) == 2
    end)
    expect_error(editor, "E32")
    expect.equal(editor:text(), GAME)
    editor:wait_for("screen", "par is 9")
    editor:type(":set nohidden | new | wincmd p | wq new.pz<CR>")
    editor:wait_for_text("\n")
    expect.equal(vim.fn.readdir(editor.folder), { "new.pz", "other.pz" })
  end)

  test("an unnamed buffer that gets another filetype is unnamed again", function(editor)
    editor:setup()
    new_buffer(editor, "puzzlescript", GAME)
    editor:wait_for("screen", "par is 9")
    editor:command("set filetype=text")
    wait_for_buffers(editor, { "" })
    editor:wait_until_gone("screen", "par is 9")
    editor:type("ggO(changed)<Esc>:set filetype=puzzlescript<CR>")
    editor:wait_for("screen", "par is 9")
    editor:command("Levelsmith par")
    editor:wait_for("text", "(par: 2)")
    editor:wait_until_gone("screen", "par is 9")
  end)
end
