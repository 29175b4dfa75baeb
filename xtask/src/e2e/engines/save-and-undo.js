// Plays a user in the whole editor: saves the map that is opened, undoes once, and quits.

tiled.assetOpened.connect((map) => {
  if (!map.isTileMap) return;
  Qt.callLater(() => {
    try {
      map.save();
      map.undo();
      tiled.mapFormat("tmx").write(map, `${map.fileName}.undone.tmx`);
      map.redo();
    } finally {
      tiled.trigger("Quit");
    }
  });
});
