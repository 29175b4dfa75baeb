// Draws a level in MonoGame. Begin the batch with BlendState.NonPremultiplied and SamplerState.PointClamp.
using System;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;
using Tilewright;

public sealed class MonoGameLevel
{
    readonly Level level;
    readonly Texture2D[] textures;

    public MonoGameLevel(GraphicsDevice device, Level level)
    {
        this.level = level;
        textures = Array.ConvertAll(level.Pictures, picture =>
        {
            var texture = new Texture2D(device, picture.Width, picture.Height);
            texture.SetData(picture.Rgba);
            return texture;
        });
    }

    public void Draw(SpriteBatch batch, Area view, GameTime time)
    {
        foreach (Stamp it in level.Stamps(view, time.TotalGameTime.TotalSeconds))
        {
            // It is mirrored, and then turned about its middle.
            bool turns = (it.Flip & Flip.Diagonal) != 0, x = (it.Flip & Flip.X) != 0, y = (it.Flip & Flip.Y) != 0;
            var effects = ((turns ? y : x) ? SpriteEffects.FlipHorizontally : SpriteEffects.None)
                | ((turns ? !x : y) ? SpriteEffects.FlipVertically : SpriteEffects.None);
            var source = new Rectangle(it.Source.X, it.Source.Y, it.Source.Width, it.Source.Height);
            var half = new Vector2(source.Width, source.Height) / 2;
            var middle = new Vector2(it.X - view.X, it.Y - view.Y) + (turns ? new Vector2(half.Y, half.X) : half);
            var tint = new Color(255, 255, 255, it.Opacity);
            batch.Draw(textures[it.Picture], middle, source, tint, turns ? MathHelper.PiOver2 : 0, half, 1f, effects, 0);
        }
    }
}
