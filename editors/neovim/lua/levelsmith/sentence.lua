--- Returns a message with a capital letter and a full stop, for showing on its own.
---@param text string
---@return string
return function(text)
  return (text:gsub("^%l", string.upper):gsub("[%w`)]$", "%0."))
end
