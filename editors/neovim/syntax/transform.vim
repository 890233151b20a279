if exists("b:current_syntax")
  finish
endif

syntax case ignore
syntax region transformComment start="(" end=")" contains=transformComment,@Spell
syntax keyword transformKeyword choose option or no
syntax keyword transformDirection up down left right horizontal vertical orthogonal
syntax match transformNumber "\%(\<\d\+\)\?\.\d\+\>\|\<\d\+\>"
syntax match transformOperator "->\|[=|]"
syntax sync fromstart

highlight default link transformComment Comment
highlight default link transformKeyword Keyword
highlight default link transformDirection Macro
highlight default link transformNumber Number
highlight default link transformOperator Operator

let b:current_syntax = "transform"
