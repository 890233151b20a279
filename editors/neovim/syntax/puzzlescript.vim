" Highlights what the server's semantic tokens leave out: they colour only a game's words.
if exists("b:current_syntax")
  finish
endif

syntax case ignore
syntax region puzzlescriptComment start="(" end=")" contains=puzzlescriptComment,@Spell
syntax match puzzlescriptDivider "^\s*=\+\ze\s*\%((\|$\)"
" A parenthesis in a message opens no comment.
syntax match puzzlescriptMessage "\%(^\s*\|->.*\)\@<=\<message\>.*" contains=@Spell
" Comments nest, so only the top of the file is sure to be outside one.
syntax sync fromstart

highlight default link puzzlescriptComment Comment
highlight default link puzzlescriptDivider Comment
highlight default link puzzlescriptMessage String

let b:current_syntax = "puzzlescript"
