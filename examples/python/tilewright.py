"""One layer of a Tilewright project. It needs the C library beside this file."""

import ctypes
import sys
from ctypes import POINTER, byref, c_char_p, c_int32, c_size_t, c_uint8, c_uint64, c_void_p
from pathlib import Path
from typing import NamedTuple

FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1, 2, 4

_FILES = {"win32": "tilewright_c.dll", "darwin": "libtilewright_c.dylib"}
_c = ctypes.CDLL(str(Path(__file__).parent / _FILES.get(sys.platform, "libtilewright_c.so")))
_c.tw_last_error.restype = c_char_p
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
    def __init__(self, project_file: str, layer: int = 0) -> None:
        self._map, self._atlas, project, props = c_void_p(), c_void_p(), c_void_p(), c_void_p()
        _check(_c.tw_project_load(project_file.encode(), None, byref(project)))
        try:
            _check(_c.tw_project_map(project, c_size_t(layer), byref(self._map)))
            _check(_c.tw_project_atlas(project, 32, 1, byref(self._atlas)))
            _check(_c.tw_project_props(project, byref(props)))
            self.pictures = [_copy(self._atlas), _copy(props)]
            self.bounds = Rect()
            _check(_c.tw_map_pixel_bounds(self._map, byref(self.bounds)))
        finally:
            _c.tw_image_free(props)
            _c.tw_project_free(project)

    def __del__(self) -> None:
        _c.tw_terrain_free(self._map)
        _c.tw_image_free(self._atlas)

    def stamps(self, view: Rect, millis: int) -> list[Stamp]:
        """Every tile and decal that shows in the pixels of `view`, from back to front."""
        stamps, count = POINTER(Stamp)(), c_size_t()
        _check(_c.tw_terrain_set_time(self._map, c_uint64(millis)))
        _check(_c.tw_terrain_stamps(self._map, self._atlas, view, byref(stamps), byref(count)))
        return [Stamp.from_buffer_copy(stamps[at]) for at in range(count.value)]

    def cell_at(self, x: int, y: int) -> tuple[int, int] | None:
        """The cell under a pixel, or None if that is off the map."""
        cell = (c_int32 * 2)()
        _check(_c.tw_terrain_pixel_to_cell(self._map, x, y, cell))
        return (cell[0], cell[1]) if _c.tw_terrain_get(self._map, *cell) >= 0 else None

    def set(self, x: int, y: int, material: int) -> None:
        """Sets a cell to a material, counted from 1, or to 0."""
        if not 0 <= material <= 255:
            raise ValueError(f"a cell is 0 to 255, not {material}")
        _check(_c.tw_terrain_set(self._map, x, y, c_uint8(material)))
