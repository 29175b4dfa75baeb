-- The level of a Tilewright project. It needs the C library beside this file.
local bit, ffi = require("bit"), require("ffi")

ffi.cdef([[
typedef struct { int32_t x, y; } TwPoint;
typedef struct { int32_t x, y, width, height; } TwRect;
typedef struct { TwRect source; int32_t picture, x, y, flip, opacity; TwPoint cell; } TwStamp;
const char *tw_last_error(void);
int32_t tw_project_load(const char *path, void *files, void **out);
const char *tw_project_layer_name(void *project, size_t layer);
int32_t tw_project_map(void *project, size_t layer, void **out);
int32_t tw_project_atlas(void *project, uint32_t columns, uint32_t extrude, void **out);
int32_t tw_project_props(void *project, void **out);
void tw_project_free(void *project);
uint32_t tw_image_width(void *image);
uint32_t tw_image_height(void *image);
const uint8_t *tw_image_pixels(void *image);
void tw_image_free(void *image);
int32_t tw_map_pixel_bounds(void *map, TwRect *out);
int32_t tw_terrain_set_time(void *map, uint64_t millis);
int32_t tw_terrain_stamps(void *map, void *atlas, TwRect view, const TwStamp **out, size_t *count);
int32_t tw_terrain_pixel_to_cell(void *map, int32_t x, int32_t y, TwPoint *out);
int32_t tw_terrain_get(void *map, int32_t x, int32_t y);
int32_t tw_terrain_set(void *map, int32_t x, int32_t y, uint8_t cell);
void tw_terrain_free(void *map);
]])

local files = { Windows = "tilewright_c.dll", OSX = "libtilewright_c.dylib" }
local c = ffi.load(love.filesystem.getSource() .. "/" .. (files[ffi.os] or "libtilewright_c.so"))

local function check(status)
  if status ~= 0 then
    error(ffi.string(c.tw_last_error()), 3)
  end
end

-- The handle that `make` writes, which is freed when it is collected.
local function handle(free, make)
  local out = ffi.new("void *[1]")
  check(make(out))
  return ffi.gc(out[0], free)
end

local function texture(image)
  local width, height = c.tw_image_width(image), c.tw_image_height(image)
  local rgba = ffi.string(c.tw_image_pixels(image), 4 * width * height)
  return love.graphics.newImage(love.image.newImageData(width, height, "rgba8", rgba))
end

local Level = {}
Level.__index = Level

function Level.load(path)
  local self = setmetatable({ layers = {}, bounds = ffi.new("TwRect") }, Level)
  local project = handle(c.tw_project_free, function(out)
    return c.tw_project_load(path, nil, out)
  end)
  repeat
    self.layers[#self.layers + 1] = handle(c.tw_terrain_free, function(out)
      return c.tw_project_map(project, #self.layers, out)
    end)
  until c.tw_project_layer_name(project, #self.layers) == nil
  self.atlas = handle(c.tw_image_free, function(out)
    return c.tw_project_atlas(project, 32, 1, out)
  end)
  self.props = handle(c.tw_image_free, function(out)
    return c.tw_project_props(project, out)
  end)
  self.textures = { [0] = texture(self.atlas), texture(self.props) }
  self.quad = love.graphics.newQuad(0, 0, 1, 1, 1, 1)
  check(c.tw_map_pixel_bounds(self.layers[1], self.bounds))
  return self
end

function Level:drawLayer(layer, view, seconds)
  local stamps, count = ffi.new("const TwStamp *[1]"), ffi.new("size_t[1]")
  check(c.tw_terrain_set_time(layer, 1000 * seconds))
  check(c.tw_terrain_stamps(layer, self.atlas, view, stamps, count))
  for at = 0, tonumber(count[0]) - 1 do
    local it = stamps[0][at]
    local picture, from = self.textures[it.picture], it.source
    self.quad:setViewport(from.x, from.y, from.width, from.height, picture:getDimensions())
    -- It is mirrored and turned about its middle.
    local half_x, half_y = from.width / 2, from.height / 2
    local x, y, turn = it.x + half_x, it.y + half_y, 0
    local scale_x, scale_y = 1 - 2 * bit.band(it.flip, 1), 1 - bit.band(it.flip, 2)
    if bit.band(it.flip, 4) ~= 0 then
      x, y, turn, scale_x, scale_y = it.x + half_y, it.y + half_x, math.pi / 2, scale_y, -scale_x
    end
    love.graphics.setColor(1, 1, 1, it.opacity / 255)
    love.graphics.draw(picture, self.quad, x, y, turn, scale_x, scale_y, half_x, half_y)
  end
  love.graphics.setColor(1, 1, 1)
end

-- Draws every tile and decal that shows in the pixels of `view`: a table of x, y, width and height.
function Level:draw(view, seconds)
  for _, layer in ipairs(self.layers) do
    self:drawLayer(layer, view, seconds)
  end
end

-- The column and row under a pixel, or nothing if that is off the map.
function Level:cellAt(x, y)
  local cell = ffi.new("TwPoint")
  check(c.tw_terrain_pixel_to_cell(self.layers[1], math.floor(x), math.floor(y), cell))
  if c.tw_terrain_get(self.layers[1], cell.x, cell.y) >= 0 then
    return cell.x, cell.y
  end
end

-- Sets a cell to a material, counted from 1, or to 0. Layer 1 is the lowest, and the default.
function Level:set(x, y, material, layer)
  assert(material >= 0 and material <= 255, "a cell is 0 to 255")
  check(c.tw_terrain_set(self.layers[layer or 1], x, y, material))
end

return Level
