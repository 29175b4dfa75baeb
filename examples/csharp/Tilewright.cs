// The level of a Tilewright project, for any .NET game. It needs the C library beside the program.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Tilewright
{
    /// <summary>A rectangle of pixels, with y growing downwards.</summary>
    public struct Area
    {
        public int X, Y, Width, Height;
    }

    public struct Cell
    {
        public int X, Y;
    }

    /// <summary>How a stamp is mirrored. The diagonal, which swaps rows and columns, comes first.</summary>
    [Flags]
    public enum Flip { None = 0, X = 1, Y = 2, Diagonal = 4 }

    /// <summary>The pixels Source of one of a level's Pictures, with their top left at X, Y.</summary>
    public struct Stamp
    {
        public Area Source;
        public int Picture, X, Y;
        public Flip Flip;
        public int Opacity;
        public Cell Cell;
    }

    /// <summary>Rows of RGBA from the top, with straight alpha.</summary>
    public struct Picture
    {
        public int Width, Height;
        public byte[] Rgba;
    }

    public sealed class Level : IDisposable
    {
        const string Library = "tilewright_c";

        readonly List<IntPtr> layers = new List<IntPtr>();
        IntPtr atlas;

        /// <summary>The tiles, and the props.</summary>
        public readonly Picture[] Pictures;

        /// <summary>The pixels that its cells cover.</summary>
        public readonly Area Bounds;

        public Level(string projectFile)
        {
            IntPtr project = IntPtr.Zero, props = IntPtr.Zero;
            try
            {
                Check(tw_project_load(Encoding.UTF8.GetBytes(projectFile + "\0"), IntPtr.Zero, out project));
                do
                {
                    Check(tw_project_map(project, (IntPtr)layers.Count, out IntPtr layer));
                    layers.Add(layer);
                } while (tw_project_layer_name(project, (IntPtr)layers.Count) != IntPtr.Zero);
                Check(tw_project_atlas(project, 32, 1, out atlas));
                Check(tw_project_props(project, out props));
                Check(tw_map_pixel_bounds(layers[0], out Bounds));
                Pictures = new[] { Copy(atlas), Copy(props) };
            }
            finally
            {
                tw_image_free(props);
                tw_project_free(project);
                if (Pictures == null) Dispose();
            }
        }

        /// <summary>Every tile and decal that shows in a view, from back to front.</summary>
        public List<Stamp> Stamps(Area view, double seconds)
        {
            var stamps = new List<Stamp>();
            int size = Marshal.SizeOf<Stamp>();
            foreach (IntPtr layer in layers)
            {
                Check(tw_terrain_set_time(layer, (ulong)(1000 * seconds)));
                Check(tw_terrain_stamps(layer, atlas, view, out IntPtr list, out IntPtr count));
                for (int i = 0; i < (int)count; i++) stamps.Add(Marshal.PtrToStructure<Stamp>(list + i * size));
            }
            return stamps;
        }

        /// <summary>The cell under a pixel, or null if that is off the map.</summary>
        public Cell? CellAt(int x, int y)
        {
            Check(tw_terrain_pixel_to_cell(layers[0], x, y, out Cell cell));
            return tw_terrain_get(layers[0], cell.X, cell.Y) < 0 ? (Cell?)null : cell;
        }

        /// <summary>Sets a cell to a material, counted from 1, or to 0. Layer 0 is the lowest.</summary>
        public void Set(Cell cell, byte material, int layer = 0) =>
            Check(tw_terrain_set(layers[layer], cell.X, cell.Y, material));

        public void Dispose()
        {
            layers.ForEach(tw_terrain_free);
            layers.Clear();
            tw_image_free(atlas);
            atlas = IntPtr.Zero;
        }

        static Picture Copy(IntPtr image)
        {
            int width = tw_image_width(image), height = tw_image_height(image);
            var rgba = new byte[4 * width * height];
            Marshal.Copy(tw_image_pixels(image), rgba, 0, rgba.Length);
            return new Picture { Width = width, Height = height, Rgba = rgba };
        }

        static void Check(int status)
        {
            if (status != 0) throw new InvalidOperationException(Marshal.PtrToStringUTF8(tw_last_error()));
        }

        [DllImport(Library)] static extern IntPtr tw_last_error();
        [DllImport(Library)] static extern int tw_project_load(byte[] path, IntPtr files, out IntPtr project);
        [DllImport(Library)] static extern IntPtr tw_project_layer_name(IntPtr project, IntPtr layer);
        [DllImport(Library)] static extern int tw_project_map(IntPtr project, IntPtr layer, out IntPtr map);
        [DllImport(Library)] static extern int tw_project_atlas(IntPtr project, int columns, int extrude, out IntPtr image);
        [DllImport(Library)] static extern int tw_project_props(IntPtr project, out IntPtr image);
        [DllImport(Library)] static extern void tw_project_free(IntPtr project);
        [DllImport(Library)] static extern int tw_image_width(IntPtr image);
        [DllImport(Library)] static extern int tw_image_height(IntPtr image);
        [DllImport(Library)] static extern IntPtr tw_image_pixels(IntPtr image);
        [DllImport(Library)] static extern void tw_image_free(IntPtr image);
        [DllImport(Library)] static extern int tw_map_pixel_bounds(IntPtr map, out Area bounds);
        [DllImport(Library)] static extern int tw_terrain_set_time(IntPtr map, ulong millis);
        [DllImport(Library)] static extern int tw_terrain_stamps(IntPtr map, IntPtr atlas, Area view, out IntPtr list, out IntPtr count);
        [DllImport(Library)] static extern int tw_terrain_pixel_to_cell(IntPtr map, int x, int y, out Cell cell);
        [DllImport(Library)] static extern int tw_terrain_get(IntPtr map, int x, int y);
        [DllImport(Library)] static extern int tw_terrain_set(IntPtr map, int x, int y, byte cell);
        [DllImport(Library)] static extern void tw_terrain_free(IntPtr map);
    }
}
