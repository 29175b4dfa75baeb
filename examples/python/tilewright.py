"""The level of a Tilewright project. It needs the C library beside this file."""

import ctypes
import sys
from ctypes import POINTER, byref, c_char_p, c_int32, c_size_t, c_uint8, c_uint64, c_void_p
from math import floor
from pathlib import Path
from typing import NamedTuple

FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1, 2, 4

_FILES = {"win32": "tilewright_c.dll", "darwin": "libtilewright_c.dylib"}
_c = ctypes.CDLL(str(Path(__file__).parent / _FILES.get(sys.platform, "libtilewright_c.so")))
_c.tw_last_error.restype = _c.tw_project_layer_name.restype = c_char_p
_c.tw_image_pixels.restype = c_void_p


class Rect(ctypes.Structure):
    _fields_ = [(name, c_int32) for name in ("x", "y", "width", "height")]


class Stamp(ctypes.Structure):
    """The pixels `source` of one of a level's `pictures`, with their top left at `x`, `y`."""

    _fields_ = [("source", Rect)] + [
        (name, c_int32) for name in ("picture", "x", "y", "flip", "opacity", "column", "row")
    ]


class Picture(NamedTuple):
    rgba: bytes
    size: tuple[int, int]


def _check(status: int) -> None:
    if status != 0:
        raise ValueError(_c.tw_last_error().decode())


def _copy(image: c_void_p) -> Picture:
    width, height = _c.tw_image_width(image), _c.tw_image_height(image)
    return Picture(ctypes.string_at(_c.tw_image_pixels(image), 4 * width * height), (width, height))


class Level:
    def __init__(self, project_file: str) -> None:
        self._layers: list[c_void_p] = []
        self._atlas, project, props = c_void_p(), c_void_p(), c_void_p()
        _check(_c.tw_project_load(project_file.encode(), None, byref(project)))
        number = c_size_t()
        try:
            while not self._layers or _c.tw_project_layer_name(project, number):
                self._layers.append(layer := c_void_p())
                _check(_c.tw_project_map(project, number, byref(layer)))
                number.value += 1
            _check(_c.tw_project_atlas(project, 32, 1, byref(self._atlas)))
            _check(_c.tw_project_props(project, byref(props)))
            self.pictures = [_copy(self._atlas), _copy(props)]
            self.bounds = Rect()
            _check(_c.tw_map_pixel_bounds(self._layers[0], byref(self.bounds)))
        finally:
            _c.tw_image_free(props)
            _c.tw_project_free(project)

    def __del__(self) -> None:
        for layer in self._layers:
            _c.tw_terrain_free(layer)
        _c.tw_image_free(self._atlas)

    def stamps(self, view: Rect, millis: int) -> list[Stamp]:
        """Every tile and decal that shows in the pixels of `view`, from back to front."""
        stamps, lent, count = [], POINTER(Stamp)(), c_size_t()
        for layer in self._layers:
            _check(_c.tw_terrain_set_time(layer, c_uint64(millis)))
            _check(_c.tw_terrain_stamps(layer, self._atlas, view, byref(lent), byref(count)))
            stamps += [Stamp.from_buffer_copy(lent[at]) for at in range(count.value)]
        return stamps

    def cell_at(self, x: float, y: float) -> tuple[int, int] | None:
        """The cell under a pixel, or None if that is off the map."""
        cell = (c_int32 * 2)()
        _check(_c.tw_terrain_pixel_to_cell(self._layers[0], floor(x), floor(y), cell))
        return (cell[0], cell[1]) if _c.tw_terrain_get(self._layers[0], *cell) >= 0 else None

    def set(self, x: int, y: int, material: int, layer: int = 0) -> None:
        """Sets a cell to a material, counted from 1, or to 0. Layer 0 is the lowest."""
        if not 0 <= material <= 255:
            raise ValueError(f"a cell is 0 to 255, not {material}")
        _check(_c.tw_terrain_set(self._layers[layer], x, y, c_uint8(material)))
