-- Shows a project in LÖVE. A click paints its first material.
--
--     love . my-game/tilewright.toml
local Level = require("tilewright")
local level, view

function love.load(arguments)
  love.graphics.setDefaultFilter("nearest")
  level = Level.load(arguments[1])
  view = level.bounds
  love.window.setMode(view.width, view.height)
  love.window.setTitle("Click to paint")
end

function love.draw()
  love.graphics.translate(-view.x, -view.y)
  level:draw(view, love.timer.getTime())
end

function love.mousepressed(x, y)
  local column, row = level:cellAt(view.x + x, view.y + y)
  if column then
    level:set(column, row, 1)
  end
end
