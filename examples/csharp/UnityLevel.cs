// Draws a level in Unity, as one mesh. Put the C library in Assets/Plugins, and the project in
// Assets/StreamingAssets. Give the renderer the material Sprites-Default.
using System.Collections.Generic;
using System.IO;
using Tilewright;
using UnityEngine;

[RequireComponent(typeof(MeshFilter), typeof(MeshRenderer))]
public sealed class UnityLevel : MonoBehaviour
{
    public string projectFile = "tilewright.toml";
    public float pixelsPerUnit = 16;

    Level level;
    Texture2D texture;

    void Awake()
    {
        level = new Level(Path.Combine(Application.streamingAssetsPath, projectFile));

        // The tiles and the props share a texture, the one after the other, so that one mesh draws both.
        Picture tiles = level.Pictures[0], props = level.Pictures[1];
        int width = Mathf.Max(tiles.Width, props.Width), height = tiles.Height + props.Height;
        var rgba = new byte[4 * width * height];
        for (int y = 0; y < height; y++)
        {
            Picture from = y < tiles.Height ? tiles : props;
            int row = y < tiles.Height ? y : y - tiles.Height;
            System.Array.Copy(from.Rgba, 4 * from.Width * row, rgba, 4 * width * y, 4 * from.Width);
        }
        texture = new Texture2D(width, height, TextureFormat.RGBA32, false) { filterMode = FilterMode.Point };
        texture.LoadRawTextureData(rgba);
        texture.Apply();
        GetComponent<MeshRenderer>().material.mainTexture = texture;
        Redraw();
    }

    void OnDestroy() => level?.Dispose();

    /// <summary>Sets the cell at a point of the world to a material, or to 0.</summary>
    public void Paint(Vector3 point, byte material)
    {
        Vector3 pixel = transform.InverseTransformPoint(point) * pixelsPerUnit;
        Cell? cell = level.CellAt(Mathf.FloorToInt(pixel.x), Mathf.FloorToInt(-pixel.y));
        if (cell == null) return;
        level.Set(cell.Value, material);
        Redraw();
    }

    /// <summary>Call this for each frame of an animation too.</summary>
    public void Redraw()
    {
        var (points, uvs, colours) = (new List<Vector3>(), new List<Vector2>(), new List<Color32>());
        var triangles = new List<int>();
        foreach (Stamp it in level.Stamps(level.Bounds, Time.time))
        {
            foreach (int corner in new[] { 0, 1, 3, 0, 3, 2 }) triangles.Add(points.Count + corner);
            int top = it.Source.Y + it.Picture * level.Pictures[0].Height;
            for (int corner = 0; corner < 4; corner++)
            {
                int u = corner % 2 * it.Source.Width, v = corner / 2 * it.Source.Height;
                uvs.Add(new Vector2((float)(it.Source.X + u) / texture.width, (float)(top + v) / texture.height));
                var (x, y, width, height) = (u, v, it.Source.Width, it.Source.Height);
                if ((it.Flip & Flip.Diagonal) != 0) (x, y, width, height) = (y, x, height, width);
                if ((it.Flip & Flip.X) != 0) x = width - x;
                if ((it.Flip & Flip.Y) != 0) y = height - y;
                points.Add(new Vector3(it.X + x, -(it.Y + y)) / pixelsPerUnit);
                colours.Add(new Color32(255, 255, 255, (byte)it.Opacity));
            }
        }
        Mesh mesh = GetComponent<MeshFilter>().mesh;
        mesh.Clear();
        mesh.indexFormat = UnityEngine.Rendering.IndexFormat.UInt32;
        mesh.SetVertices(points);
        mesh.SetUVs(0, uvs);
        mesh.SetColors(colours);
        mesh.SetTriangles(triangles, 0);
    }
}
