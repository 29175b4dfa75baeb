// With no engine: paints a project's first material under a pixel, and writes the picture as raw RGB.
//
//     mcs Paint.cs Tilewright.cs && mono Paint.exe my-game/tilewright.toml X Y > picture.rgb
using System;
using Tilewright;

static class Paint
{
    static void Main(string[] args)
    {
        using (var level = new Level(args[0]))
        {
            Area view = level.Bounds;
            Cell? cell = level.CellAt(view.X + int.Parse(args[1]), view.Y + int.Parse(args[2]));
            if (cell != null) level.Set(cell.Value, 1);

            var screen = new byte[3 * view.Width * view.Height];
            foreach (Stamp it in level.Stamps(view, 0)) Draw(it, level.Pictures[it.Picture], screen, view);
            using (var output = Console.OpenStandardOutput()) output.Write(screen, 0, screen.Length);
        }
    }

    // What an engine does.
    static void Draw(Stamp it, Picture picture, byte[] screen, Area view)
    {
        bool turns = it.Flip.HasFlag(Flip.Diagonal);
        int width = turns ? it.Source.Height : it.Source.Width, height = turns ? it.Source.Width : it.Source.Height;
        for (int i = 0; i < width * height; i++)
        {
            int u = i % width, v = i / width, x = it.X - view.X + u, y = it.Y - view.Y + v;
            if (x < 0 || y < 0 || x >= view.Width || y >= view.Height) continue;
            if ((it.Flip & Flip.X) != 0) u = width - 1 - u;
            if ((it.Flip & Flip.Y) != 0) v = height - 1 - v;
            int from = 4 * ((it.Source.Y + (turns ? u : v)) * picture.Width + it.Source.X + (turns ? v : u));
            int to = 3 * (y * view.Width + x), alpha = (picture.Rgba[from + 3] * it.Opacity + 127) / 255;
            for (int c = 0; c < 3; c++)
            {
                screen[to + c] = (byte)((picture.Rgba[from + c] * alpha + screen[to + c] * (255 - alpha) + 127) / 255);
            }
        }
    }
}
